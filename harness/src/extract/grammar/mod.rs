//! Parts a sentence into its label and its main clause.

mod chinese;
mod english;
mod japanese;
mod korean;

use super::token::{Sort, Token, is_japanese};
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
    let (language, (subject, mood, verb)) = match () {
        () if has(Sort::English) => ("english", english::clause(body)),
        () if has(Sort::Korean) => ("korean", korean::clause(body)),
        () if !has(Sort::Unspaced) => ("english", english::clause(body)),
        () if is_japanese(tokens) => ("japanese", japanese::clause(body)),
        () => ("chinese", chinese::clause(body)),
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

/// A sentence without the brackets that close it, which would hide its last word.
fn without_last_aside(tokens: &[Token]) -> &[Token] {
    let aside = tokens.iter().rposition(|token| token.text == "(");
    let closes = tokens.iter().rev().take(2).any(|token| token.text == ")");
    &tokens[..aside.filter(|_| closes).unwrap_or(tokens.len())]
}

/// The kind of subject, the mood and the verb.
type Clause<'a> = (&'a str, &'static str, Option<&'a Token>);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::{Document, Format};
    use crate::extract::Extractor;
    use crate::extract::token::{settle, tokens};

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
            ("如果失败，`gc` 不会删除 log。", "<code> active 删除"),
            ("請先安裝。", "none request 安装"),
            ("首先，下载它。", "none order 下载"),
            ("ファイルは保存されます（既定）。", "thing passive 保存"),
            ("変更するには option を追加します。", "none advice 追加"),
        ] {
            let document = Document::new("a.md", sentence.as_bytes(), Format::Markdown).unwrap();
            let mut tokens = Vec::from_iter(tokens(&document.blocks[0], None, Extractor::NEWEST));
            settle(&mut tokens);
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
