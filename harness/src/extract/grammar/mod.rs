//! Parts a sentence into its label and its main clause.

mod english;
mod korean;

use super::token::{Sort, Token};
use english::AUXILIARIES;

/// How a sentence is put together, as far as a few rules can tell.
pub struct Parse<'a> {
    pub language: &'static str,
    /// What stands before a colon or dash in "`--dry-run`: change nothing".
    pub label: &'a [Token],
    /// All that follows the label.
    pub body: &'a [Token],
    pub subject: &'a str,
    pub mood: &'static str,
    pub verb: Option<&'a Token>,
}

pub fn parse(tokens: &[Token]) -> Parse<'_> {
    let (label, body) = split_label(tokens);
    let has = |sort| body.iter().any(|token| token.sort == sort);
    let (language, (subject, mood, verb)) = match has(Sort::Korean) && !has(Sort::English) {
        true => ("korean", korean::clause(body)),
        false => ("english", english::clause(body)),
    };
    let asks = body.last().is_some_and(|last| last.text == "?");
    let mood = if asks { "question" } else { mood };
    Parse {
        language,
        label,
        body,
        subject,
        mood,
        verb,
    }
}

fn split_label(tokens: &[Token]) -> (&[Token], &[Token]) {
    let mut head = tokens.iter().take(8);
    match head.position(|token| token.is(&[":", "-"]) || token.is(&AUXILIARIES)) {
        Some(at) if at + 1 < tokens.len() && tokens[at].sort == Sort::Mark => {
            (&tokens[..at], &tokens[at + 1..])
        }
        _ => (&[], tokens),
    }
}

/// The kind of subject, the mood and the verb.
type Clause<'a> = (&'a str, &'static str, Option<&'a Token>);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::{Document, Format};
    use crate::extract::token::tokens;

    #[test]
    fn finds_subject_mood_and_verb() {
        for (sentence, expected) in [
            ("Install it first.", "none order install"),
            (
                "For example, if it fails (a, b), just run it again.",
                "none order run",
            ),
            ("`--force`: overwrites the file", "none elided overwrites"),
            (
                "Please note that files are never deleted.",
                "thing passive deleted",
            ),
            ("You can skip this.", "you can skip"),
            ("`gc` removes old data.", "<code> active removes"),
            ("Is it safe?", "other question -"),
            ("A fast tool", "praise fragment -"),
            ("먼저 설치하세요.", "none request 설치하세요"),
            ("`gc`는 log를 삭제하지 않습니다.", "<code> active 삭제하지"),
            ("파일은 저장됩니다 (기본값).", "thing passive 저장됩니다"),
            ("바꾸려면 option을 추가합니다.", "none advice 추가합니다"),
            ("retry 처리", "none fragment 처리"),
        ] {
            let document = Document::new("a.md", sentence.as_bytes(), Format::Markdown).unwrap();
            let tokens = Vec::from_iter(tokens(&document.blocks[0], None));
            let Parse {
                subject,
                mood,
                verb,
                ..
            } = parse(&tokens);
            let verb = verb.map_or("-", |verb| &verb.text);
            assert_eq!(format!("{subject} {mood} {verb}"), expected, "{sentence}");
        }
    }
}
