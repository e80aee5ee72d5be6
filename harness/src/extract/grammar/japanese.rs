//! Finds the topic of a Japanese sentence, and the mood and verb that its last words hold.

use super::{Clause, without_last_aside};
use crate::extract::lexicon::is_verb;
use crate::extract::token::{Sort, Token};

/// Each mood and the endings that mark it. The first that fits is the sentence's.
const MOODS: [(&str, &str); 10] = [
    (
        "request",
        "ください 下さい ましょう 願いします 願いいたします ございます 幸いです こと よう",
    ),
    (
        "duty",
        "必要があります 必要がある 必要です なければなりません なければならない べきです",
    ),
    (
        "advice",
        "すすめします 勧めします 推奨します 推奨されます いいです よいです 良いです でしょう",
    ),
    (
        "may",
        "しれません しれない 可能性があります ことがあります 場合があります 思います",
    ),
    (
        "can",
        "できます できる 出来ます 可能です 可能 使えます 行えます",
    ),
    ("past", "ました でした った した"),
    (
        "passive",
        "れます れません れる れない れています れている れていません",
    ),
    ("have", "あります ある ています"),
    ("copula", "です である だ ではありません ではない"),
    ("active", "ます ません ない る す う く む"),
];
/// How many of the last tokens hold the ending, and how many the verb.
const TAIL: usize = 12;

pub fn clause(tokens: &[Token]) -> Clause<'_> {
    let tokens = without_last_aside(tokens);
    let words = tokens.iter().rev().filter(|token| token.sort != Sort::Mark);
    let tail = Vec::from_iter(words.take(TAIL));
    let ending: String = tail.iter().rev().map(|word| word.text.as_str()).collect();
    let fits = |endings: &str| endings.split(' ').any(|it| ending.ends_with(it));
    let mood = match MOODS.iter().find(|(_, endings)| fits(endings)) {
        // "To do this, one does that" is the usual way to give an instruction.
        Some(("active", _)) if tokens.iter().any(|it| it.text == "するには") => "advice",
        Some((mood, _)) => mood,
        None => "fragment",
    };
    let verb = tail.into_iter().find(|word| word.verb().is_some());
    (topic(tokens).unwrap_or("none"), mood, verb)
}

fn topic(tokens: &[Token]) -> Option<&str> {
    let at = tokens.iter().position(|token| token.text == "は")?;
    let noun = &tokens[at.checked_sub(1)?];
    let class = noun.classes.iter().find(|class| !is_verb(class));
    Some(match noun.sort {
        Sort::Shape => &noun.text,
        _ => class.unwrap_or(&"other"),
    })
}
