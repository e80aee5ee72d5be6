//! The definitions of `|name|`, which may stand anywhere in a document.

use std::collections::HashMap;
use std::rc::Rc;

use super::directive::Directive;
use super::lines::hanging;
use crate::doc::builder::label_key;
use crate::doc::excerpt::Excerpt;

pub enum Substitution {
    /// Words that may have markup of their own.
    Words(String),
    Characters(String),
    Image {
        alt: String,
        address: String,
    },
}

#[derive(Default)]
pub struct Substitutions(HashMap<String, Rc<Substitution>>);

impl Substitutions {
    /// Only definitions at the margin count: an indented one may be an example in a code block.
    pub fn of(text: &Excerpt) -> Self {
        let definitions = text.lines_from(0).filter_map(|line| {
            let (name, _) = line.text.strip_prefix(".. |")?.split_once("| ")?;
            let (block, _) = hanging(text, line, ".. ||".len() + name.len());
            let it = Directive::parse(&block)?;
            let substitution = match &*it.name {
                "replace" => Substitution::Words(it.argument().to_owned()),
                "unicode" => Substitution::Characters(characters(it.argument())),
                "image" => Substitution::Image {
                    alt: it.option("alt").map_or(name, |_| it.alt()).to_owned(),
                    address: it.argument().to_owned(),
                },
                "raw" => Substitution::Characters(" ".into()),
                _ => return None,
            };
            Some((label_key(name), Rc::new(substitution)))
        });
        Self(definitions.collect())
    }

    pub fn get(&self, name: &str) -> Option<Rc<Substitution>> {
        self.0.get(&label_key(name)).cloned()
    }
}

/// The text of a `unicode` directive, such as `U+00A9 .. copyright sign`.
fn characters(codes: &str) -> String {
    let character = |code: &str| {
        let prefixes = ["0x", "x", "\\x", "U+", "u", "\\u", "&#x"];
        let number = match prefixes.into_iter().find_map(|it| code.strip_prefix(it)) {
            Some(hex) => u32::from_str_radix(hex.trim_end_matches(';'), 16),
            None => code.parse(),
        };
        char::from_u32(number.ok()?)
    };
    let codes = codes.split_whitespace().take_while(|code| *code != "..");
    let each = |code| character(code).map_or_else(|| code.to_owned(), String::from);
    codes.map(each).collect()
}
