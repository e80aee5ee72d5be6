//! Turns a block's text into words, marks and the shapes of code, links and numbers.

use super::lexicon::{self, Classes, Form, is_verb};
use crate::doc::{Block, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    English,
    Korean,
    /// An English word in Korean text.
    Borrowed,
    /// Code, a link, a number or the program's name, whose `text` says only which: `<flag>`.
    Shape,
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    /// Where it starts in the block's text.
    pub at: usize,
    pub sort: Sort,
    /// In lower case.
    pub text: String,
    /// Of a Korean word, its first two syllables.
    pub stem: String,
    pub form: Form,
    pub classes: Classes,
    pub strong: bool,
}

impl Token {
    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.text.as_str())
    }

    /// Its class as a verb, if it can be one.
    pub fn verb(&self) -> Option<&'static str> {
        let mut classes = self.classes.iter().copied();
        classes.find(|class| is_verb(class))
    }

    /// Verbs in three groups: what programs do, what people do, and what both do.
    pub fn group(&self) -> &'static str {
        match self.verb() {
            None => "none",
            Some("v-do" | "v-use" | "v-offer" | "v-fetch") => "either",
            Some("v-refer" | "v-advise" | "v-aim" | "v-join") => "talks",
            Some(_) => "acts",
        }
    }

    pub fn denies(&self) -> bool {
        self.classes
            .iter()
            .any(|class| ["never", "not"].contains(class))
    }

    /// How the word is inflected. Of a Korean word, only whether it is used as a verb.
    pub fn inflection(&self) -> &'static str {
        let verbal = [
            '하', '합', '한', '해', '할', '되', '됩', '된', '돼', '될', '다', '지', '고', '며',
        ];
        match (self.sort, self.form) {
            (Sort::Korean, _) if self.text.chars().skip(1).any(|c| verbal.contains(&c)) => "verb",
            (Sort::Korean, _) => "noun",
            (_, Form::Base) => "base",
            (_, Form::S) => "-s",
            (_, Form::Ed) => "-ed",
            (_, Form::Ing) => "-ing",
        }
    }

    /// The last `count` characters, which in Korean hold the grammar.
    pub fn ending(&self, count: usize) -> &str {
        let start = self.text.char_indices().rev().nth(count - 1);
        &self.text[start.map_or(0, |(at, _)| at)..]
    }

    fn new(at: usize, sort: Sort, text: &str, strong: bool) -> Self {
        let text = text.to_lowercase();
        let (stem, form) = match sort {
            Sort::English | Sort::Borrowed => lexicon::stem(&text),
            Sort::Korean => (text.chars().take(2).collect(), Form::Base),
            Sort::Shape | Sort::Mark => (text.clone(), Form::Base),
        };
        let classes = match sort {
            Sort::English | Sort::Borrowed => lexicon::english(&stem),
            Sort::Korean => lexicon::korean(&text),
            Sort::Shape | Sort::Mark => &[],
        };
        Self {
            at,
            sort,
            text,
            stem,
            form,
            classes,
            strong,
        }
    }
}

/// The tokens of a block. `name` is what the document calls its program.
pub fn tokens<'a>(block: &'a Block, name: Option<&'a str>) -> impl Iterator<Item = Token> {
    // Korean manuals are full of English terms, which are nouns there whatever they are in English.
    let is_korean = block.text.contains(is_hangul) && {
        let share = |(_, sort, _)| match sort {
            Sort::Korean => 4,
            Sort::English => -1,
            _ => 0,
        };
        pieces(block, name).map(share).sum::<i64>() >= 0
    };
    let strong = block.styled(Style::Strong);
    pieces(block, name).map(move |(at, sort, text)| {
        let mut token = Token::new(at, sort, text, strong[at]);
        if is_korean && sort == Sort::English {
            let verbs = token.classes.iter().take_while(|class| is_verb(class));
            token.classes = &token.classes[verbs.count()..];
            token.sort = Sort::Borrowed;
            token.stem = "<term>".to_owned();
        }
        token
    })
}

/// Where each token starts, its sort, and its text as written or the name of its shape.
fn pieces<'a>(
    block: &'a Block,
    name: Option<&'a str>,
) -> impl Iterator<Item = (usize, Sort, &'a str)> {
    let text = block.text.as_str();
    let [code, link] = [Style::Code, Style::Link].map(|style| block.styled(style));
    let mut next = 0;
    let pieces = std::iter::from_fn(move || {
        let at = next;
        let first = text[at..].chars().next()?;
        let run = |goes_on: &dyn Fn(usize, char) -> bool| {
            let mut rest = text[at..].char_indices().skip(1);
            let end = rest.find(|&(offset, c)| !goes_on(at + offset, c));
            &text[at..end.map_or(text.len(), |(offset, _)| at + offset)]
        };
        let opens_flag = first == '-'
            && text[at + 1..].starts_with(|c: char| c == '-' || c.is_ascii_alphabetic());
        let (piece, mut sort, mut shown) = if link[at] {
            (run(&|i, _| link[i]), Sort::Shape, Some("<link>"))
        } else if code[at] {
            let piece = run(&|i, _| code[i]);
            (piece, Sort::Shape, Some(code_shape(piece)))
        } else if is_hangul(first) {
            (run(&|i, c| is_hangul(c) && !code[i]), Sort::Korean, None)
        } else if first.is_alphanumeric() || opens_flag {
            let joins = |c: char| c.is_alphanumeric() && !is_hangul(c) || "-_'./@:".contains(c);
            let piece = run(&|i, c| joins(c) && !code[i]);
            let piece = piece.trim_end_matches(['.', ':', '\'']);
            let shape = word_shape(piece);
            (piece, shape.map_or(Sort::English, |_| Sort::Shape), shape)
        } else {
            (run(&|_, _| false), Sort::Mark, mark(first))
        };
        if name.is_some_and(|name| name.eq_ignore_ascii_case(piece)) {
            (sort, shown) = (Sort::Shape, Some("<name>"));
        }
        next += piece.len();
        let is_kept = sort != Sort::Mark || shown.is_some();
        Some(is_kept.then(|| (at, sort, shown.unwrap_or(piece))))
    });
    pieces.flatten()
}

fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// The marks that say something of a sentence. The rest, like white space, are dropped.
fn mark(c: char) -> Option<&'static str> {
    Some(match c {
        '.' | '。' => ".",
        ',' => ",",
        ';' => ";",
        ':' | '：' => ":",
        '-' | '–' | '—' => "-",
        '!' | '！' => "!",
        '?' | '？' => "?",
        '(' => "(",
        ')' => ")",
        '"' => "\"",
        '→' => "→",
        '✓' | '✔' | '✅' | '✗' | '✘' | '❌' => "✓",
        _ => return None,
    })
}

fn code_shape(code: &str) -> &'static str {
    let constant = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || "_$".contains(c);
    match code {
        "true" | "false" | "null" | "none" => "<literal>",
        _ if code.starts_with('-') => "<flag>",
        _ if code.starts_with(|c: char| c.is_ascii_digit()) => "<literal>",
        _ if code.chars().all(constant) => "<variable>",
        _ if code.contains(' ') => "<command>",
        _ if code.contains(['/', '.']) => "<path>",
        _ => "<code>",
    }
}

/// What a word outside code marks stands for, if it is not a word of the language.
fn word_shape(word: &str) -> Option<&'static str> {
    let digits = word.strip_prefix('v').unwrap_or(word);
    Some(match word {
        "--" => return None,
        _ if word.contains("://") => "<link>",
        _ if word.contains('@') => "<address>",
        _ if word.starts_with('-') => "<flag>",
        _ if digits.starts_with(|c: char| c.is_ascii_digit()) => match word.contains(['.', 'v']) {
            true => "<version>",
            false => "<number>",
        },
        _ if word.contains('_') => "<code>",
        _ => return None,
    })
}
