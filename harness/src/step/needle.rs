//! A text to look for, which may have to stand as a whole word.

use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;

use super::{Scope, references};

/// What the variables that hold a document's values begin with.
pub const OF_THE_DOCUMENT: &str = "CLAIM_";
/// How many bytes on either side of an occurrence decide whether it is a whole word.
const AROUND: usize = 24;

/// Text whose last character belongs to the word after it. A colour code or a `\n` in JSON ends
/// in a letter, and does not.
static RUNS_INTO: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [r"[\w&&[\x00-\u{dff}]]\z", r"(?:\x1b\[[0-9;]*m|\\[nrt])\z"]
        .map(|it| Regex::new(it).expect("the pattern is a valid constant"))
});

pub struct Needle {
    pub text: String,
    /// Whether no word may run into its start.
    starts_word: bool,
    /// Whether its end may not run on into a word.
    ends_word: bool,
}

impl Needle {
    /// Expands `written`. It is found inside a word too.
    pub fn anywhere(written: &str, scope: &Scope) -> Self {
        Self {
            text: scope.expand(written),
            starts_word: false,
            ends_word: false,
        }
    }

    /// Expands text that has to be there. Where a document's value begins or ends it, a word has
    /// to begin or end too, so that a document's 20 is not found in 200.
    pub fn expected(written: &str, scope: &Scope) -> Self {
        let mut needle = Self::anywhere(written, scope);
        let names = Vec::from_iter(references(written));
        let spellings = |name: Option<&&str>| {
            let name = name.filter(|it| it.starts_with(OF_THE_DOCUMENT));
            let name = name.filter(|_| scope.rules.values_are_whole_words());
            Vec::from_iter(
                name.iter()
                    .flat_map(|it| [format!("${it}"), format!("${{{it}}}")]),
            )
        };
        needle.starts_word = needle.text.starts_with(is_in_word)
            && (spellings(names.first()).iter()).any(|it| written.starts_with(it));
        needle.ends_word = needle.text.ends_with(is_in_word)
            && (spellings(names.last()).iter()).any(|it| written.ends_with(it));
        needle
    }

    pub fn is_whole_word(&self) -> bool {
        self.starts_word || self.ends_word
    }

    /// Where it starts in `text`, for each occurrence.
    pub fn find_all<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        memmem::find_iter(text, &self.text).filter(move |&start| {
            let end = start + self.text.len();
            let before = &text[start.saturating_sub(AROUND)..start];
            let after = &text[end..text.len().min(end + AROUND)];
            !(self.starts_word && self.is_run_into(before) || self.ends_word && self.runs_on(after))
        })
    }

    fn is_run_into(&self, before: &[u8]) -> bool {
        let [word, escape] = &*RUNS_INTO;
        let is_number = self.text.starts_with(|first: char| first.is_ascii_digit());
        word.is_match(before) && !escape.is_match(before)
            || is_number && matches!(before, [.., b'0'..=b'9', b'.'])
    }

    /// A number goes on in `.5` or `,000`, and a flag in `-more`.
    fn runs_on(&self, after: &[u8]) -> bool {
        let is_number = self.text.ends_with(|last: char| last.is_ascii_digit());
        let digits = after.iter().skip(1).take_while(|it| it.is_ascii_digit());
        match after {
            [b'.', ..] => is_number && digits.count() > 0,
            [b',', ..] => is_number && digits.count() == 3,
            [b'-', next, ..] => self.text.starts_with('-') && next.is_ascii_alphanumeric(),
            _ => String::from_utf8_lossy(after).starts_with(is_in_word),
        }
    }
}

/// From Thai on, most scripts put no space between a value and the word beside it.
fn is_in_word(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric() && letter < '\u{e00}'
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    fn finds(rules: Rules, written: &str, value: &str, text: &str) -> bool {
        let variables = ["CLAIM_N", "N"].map(|name| (name.to_owned(), value.to_owned()));
        let scope = Scope {
            variables: variables.into(),
            rules,
        };
        let needle = Needle::expected(written, &scope);
        needle.find_all(text.as_bytes()).count() > 0
    }

    #[test]
    fn a_value_is_not_found_inside_another_word() {
        for (written, value, text) in [
            ("keeps $CLAIM_N", "20", "keeps 200"),
            ("${CLAIM_N} copies", "20", "120 copies"),
            ("$CLAIM_N", "20", "20.5 1.20 20,000 x20 20_"),
            ("$CLAIM_N", "--force", "--force-with-lease"),
            ("$CLAIM_N", "caf", "café"),
        ] {
            assert!(!finds(Rules::V2, written, value, text), "{text}");
            assert!(finds(Rules::V1, written, value, text), "{text}");
        }
    }

    #[test]
    fn it_is_found_beside_anything_else() {
        for (written, text) in [
            ("$CLAIM_N", "20"),
            ("$CLAIM_N", "200, then 20."),
            ("$CLAIM_N", "[19,20,21]"),
            ("$CLAIM_N", "copy-20.txt"),
            ("$CLAIM_N", "\x1b[1;32m20\x1b[0m"),
            ("$CLAIM_N", r#""a\n20""#),
            ("$CLAIM_N", "최근20개"),
            ("v${CLAIM_N}m", "dev20ms"),
            ("$N", "200"),
        ] {
            assert!(finds(Rules::V2, written, "20", text), "{text}");
        }
    }
}
