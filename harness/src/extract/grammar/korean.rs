//! Finds the topic of a Korean sentence, and the mood and verb that its last words hold.

use super::{Clause, without_last_aside};
use crate::extract::lexicon::is_verb;
use crate::extract::token::{Sort, Token};

const REQUEST: &str = "세요 시오 바랍니다 시다 하라 하자 보자 드립니다 것";
const PREDICATE: &str = "다 요 죠 음 함 됨";
/// Nouns that end as a predicate does.
const NOUN: &str = "필요 개요 포함 다음";
const PAST: &str = "겠습니다 었습니다 았습니다 했습니다 였습니다 했다 었다 했어요 었어요";
const COPULA: &str = "입니다 이다 예요 에요 아닙니다 아니다";
const PASSIVE: &str = "됩니다 된다 돼요 됨 집니다 진다";
/// 은 and 는 mark a topic, but not in these endings of verbs and adverbs.
const NO_TOPIC: &str =
    "하는 되는 있는 없는 않는 않은 에는 서는 때는 로는 또는 같은 좋은 작은 지는 맞는";

pub fn clause(tokens: &[Token]) -> Clause<'_> {
    let tokens = without_last_aside(tokens);
    let words = tokens.iter().rev().filter(|token| token.sort != Sort::Mark);
    let words: Vec<_> = words.take(3).collect();
    let word = |back: usize| words.get(back).map_or("", |word| word.text.as_str());
    let (last, before) = (word(0), word(1));
    let mood = match () {
        () if ends(last, REQUEST) => "request",
        () if !ends(last, PREDICATE) || ends(last, NOUN) => "fragment",
        () if ends(before, "야") => "duty",
        () if ends(before, "면 도") && last.starts_with(['됩', '된', '돼']) => "advice",
        () if before == "수" && last.starts_with('있') => "can",
        () if ends(last, PAST) => "past",
        () if ends(last, COPULA) => "copula",
        () if ends(last, PASSIVE) => "passive",
        () if last.starts_with('있') => "have",
        // "To do this, one does that" is the usual way to give an instruction.
        () if tokens.iter().any(|token| ends(&token.text, "려면")) => "advice",
        () => "active",
    };
    let verb = words.into_iter().find(|word| word.verb().is_some());
    (topic(tokens).unwrap_or("none"), mood, verb)
}

fn ends(word: &str, endings: &str) -> bool {
    endings.split(' ').any(|ending| word.ends_with(ending))
}

fn topic(tokens: &[Token]) -> Option<&str> {
    let marks = |token: &Token| ends(&token.text, "은 는") && !ends(&token.text, NO_TOPIC);
    let at = tokens.iter().position(marks)?;
    // After code or an English term, the particle is a token of its own.
    let apart = tokens[at].is(&["은", "는"]);
    let noun = &tokens[at.checked_sub(apart.into())?];
    let class = noun.classes.iter().find(|class| !is_verb(class));
    Some(match noun.sort {
        Sort::Shape => &noun.text,
        _ => class.unwrap_or(&"other"),
    })
}
