//! Cuts roff into escapes, requests and their arguments.

use crate::doc::Span;
use crate::doc::excerpt::Excerpt;

/// A line that starts with a dot: a request to roff, or a call of a macro.
pub struct Request {
    pub name: String,
    pub args: Vec<Argument>,
    pub span: Span,
}

pub struct Argument {
    pub text: Excerpt,
    pub is_quoted: bool,
}

impl Request {
    /// The argument at `index` as it is written, or nothing.
    pub fn word(&self, index: usize) -> &str {
        self.args.get(index).map_or("", |arg| &arg.text.text)
    }

    pub fn has(&self, word: &str) -> bool {
        self.args.iter().any(|arg| arg.text.text == word)
    }
}

/// The name that opens `text`, and what follows it and its spaces.
pub fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', '\t']);
    let (name, rest) = text.split_at(text.find([' ', '\t', '\\']).unwrap_or(text.len()));
    (name, rest.trim_start_matches([' ', '\t']))
}

/// The arguments in `line` from `at` on.
pub fn arguments(line: &Excerpt, mut at: usize) -> impl Iterator<Item = Argument> {
    let bytes = line.text.as_bytes();
    std::iter::from_fn(move || {
        at += bytes[at..].iter().position(|byte| *byte != b' ')?;
        let is_quoted = bytes[at] == b'"';
        at += usize::from(is_quoted);
        let (mut text, mut from) = (Excerpt::default(), at);
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'\\' => at = line.text.ceil_char_boundary(at + 2),
                b'"' if is_quoted && bytes.get(at + 1) == Some(&b'"') => {
                    text.copy(line, from..at + 1);
                    at += 2;
                    from = at;
                }
                b'"' if is_quoted => break,
                b' ' if !is_quoted => break,
                _ => at += 1,
            }
        }
        text.copy(line, from..at);
        at = bytes.len().min(at + 1);
        Some(Argument { text, is_quoted })
    })
}

/// An escape such as `\fB`, `\(em` or `\h'3n'`.
pub struct Escape<'a> {
    /// What follows the backslash. For the name of a glyph it is always `(`.
    pub letter: char,
    pub argument: &'a str,
    /// Of the whole escape, as written.
    pub len: usize,
}

impl<'a> Escape<'a> {
    /// Reads the escape whose backslash opens `text`.
    pub fn parse(text: &'a str) -> Self {
        let letter = text[1..].chars().next().unwrap_or('&');
        let rest = text.get(1 + letter.len_utf8()..).unwrap_or_default();
        let (argument, rest) = match letter {
            '(' | '[' => name(&text[1..]),
            'n' => name(rest.strip_prefix(['+', '-']).unwrap_or(rest)),
            '*' | '$' | 'f' | 'F' | 'g' | 'k' | 'm' | 'M' | 'O' | 'V' | 'Y' => name(rest),
            's' => size(rest),
            _ if "AbBCDhHlLNoRSvwxXZ".contains(letter) => delimited(rest),
            _ => ("", rest),
        };
        Self {
            letter: if "[C".contains(letter) { '(' } else { letter },
            argument,
            len: text.len() - rest.len(),
        }
    }
}

/// Splits off `x`, `(xy` or `[xyz]`.
fn name(text: &str) -> (&str, &str) {
    fn characters(text: &str, count: usize) -> (&str, &str) {
        let end = text.char_indices().nth(count);
        text.split_at(end.map_or(text.len(), |(at, _)| at))
    }
    match text.as_bytes().first() {
        Some(b'(') => characters(&text[1..], 2),
        Some(b'[') => text[1..].split_once(']').unwrap_or((&text[1..], "")),
        _ => characters(text, 1),
    }
}

/// Splits off a size. Without a sign, 10 to 39 are written with two digits and no bracket.
fn size(text: &str) -> (&str, &str) {
    match text.as_bytes() {
        [b'1'..=b'3', b'0'..=b'9', ..] => text.split_at(2),
        [b'\'', ..] => delimited(text),
        _ => name(text.strip_prefix(['+', '-']).unwrap_or(text)),
    }
}

/// Splits off `'text'`, where any character can stand for the quote.
pub fn delimited(text: &str) -> (&str, &str) {
    let mut characters = text.char_indices();
    let Some((_, quote)) = characters.next() else {
        return ("", "");
    };
    // As in `\h'-\w'abc'u'`, where the inner escape has the same quote.
    let mut inner = 0_usize;
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            let is_width = characters.next().is_some_and(|(_, letter)| letter == 'w');
            if is_width && text[at + 2..].starts_with(quote) {
                inner += 2;
            }
        } else if character == quote && inner > 0 {
            inner -= 1;
        } else if character == quote {
            return (&text[quote.len_utf8()..at], &text[at + quote.len_utf8()..]);
        }
    }
    (&text[quote.len_utf8()..], "")
}
