//! Keeps text from documents and canaries from acting on a terminal or a CI runner.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::ansi;

/// The text without escape sequences, and with a visible mark for each other control character.
pub fn legible(text: &str) -> String {
    let text = ansi::strip(&text.replace("\r\n", "\n").replace('\r', "\n"));
    text.chars().map(visible).collect()
}

/// Legible, and on one line.
pub fn line(text: &str) -> String {
    legible(text).trim().replace(['\n', '\t'], " ")
}

fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\n' | '\t' => character,
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or_default(),
        // C1 controls, line separators, what reorders text, and what XML does not allow.
        '\x7f'..='\u{9f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        other => other,
    }
}

/// The start of `text`, at most `limit` characters of it.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Breaks, with a space, whatever a CI runner would obey in its log.
///
/// GitHub reads `::` at the start of a line and `##[` anywhere; Azure and TeamCity read `##name[`.
/// A runner that compares strings by locale does not see invisible characters among them.
pub fn defused(log: &str) -> Cow<'_, str> {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        let unseen = r"\p{Default_Ignorable_Code_Point}";
        let colons = format!(r"(^[\s{unseen}]*:)({unseen}*:)");
        let hashes = format!(r"(#{unseen}*#)([a-z{unseen}]*\[)");
        Regex::new(&format!("(?m){colons}|{hashes}")).expect("the pattern is valid")
    });
    let may_command = |line: &str| {
        let mut ascii = line.chars().filter(char::is_ascii_graphic);
        line.contains('#') || ascii.next() == Some(':')
    };
    match log.lines().any(may_command) {
        true => COMMAND.replace_all(log, "$1$3 $2$4"),
        false => Cow::Borrowed(log),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_moves_the_cursor() {
        assert_eq!(legible("\x1b[31mx\x1b[m\x1b[2J\ty"), "x\ty");
        assert_eq!(legible("50%\r100%\r\n\x08\0"), "50%\n100%\n␈␀");
        assert_eq!(legible("\u{9b}2J\u{202e}"), "\u{fffd}2J\u{fffd}");
        assert_eq!(legible("\x1b]0;never ended\n다음 줄"), "\n다음 줄");
    }

    #[test]
    fn no_runner_finds_a_command() {
        for (forged, shown) in [
            ("a\n  ::error::x", "a\n  : :error::x"),
            ("\u{200b}:\u{ad}:error::x", "\u{200b}: \u{ad}:error::x"),
            ("say ##[error]x", "say ## [error]x"),
            ("###vso[task.complete]", "### vso[task.complete]"),
        ] {
            assert_eq!(defused(forged), shown);
        }
        let ordinary = "## Title [x]\nstd::fs::read";
        assert_eq!(defused(ordinary), ordinary);
    }
}
