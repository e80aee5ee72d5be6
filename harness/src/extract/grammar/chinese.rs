//! Finds the subject, mood and verb of a Chinese sentence, by its auxiliaries and its word order.

use super::Clause;
use crate::extract::lexicon::is_verb;
use crate::extract::token::{Sort, Token};

/// Each mood and the words that mark it. The first mood that a sentence has is its own.
const MOODS: [(&str, &[&str]); 8] = [
    ("request", &["请", "欢迎", "感谢", "谢谢", "吧", "让我们"]),
    ("advice", &["建议", "推荐", "即可", "只需", "不妨"]),
    ("may", &["可能", "也许", "或许"]),
    ("passive", &["被"]),
    (
        "active",
        &[
            "会", "将", "将会", "不会", "则", "从不", "绝不", "无法", "不能",
        ],
    ),
    (
        "duty",
        &["需要", "必须", "应该", "应当", "务必", "确保", "需"],
    ),
    ("can", &["可以", "可", "能够", "能"]),
    ("copula", &["是", "不是", "就是"]),
];
/// These open a clause or phrase that comes before the main one and ends with a comma.
const OPENERS: [&str; 16] = [
    "如果", "若", "当", "在", "要", "为了", "对于", "例如", "首先", "然后", "最后", "此外", "另外",
    "注意", "由于", "因为",
];
const FILLERS: [&str; 9] = ["先", "再", "然后", "首先", "直接", "也", "或", "或者", "只"];

pub fn clause(tokens: &[Token]) -> Clause<'_> {
    let words = main_clause(tokens);
    let Some(first) = words.first() else {
        return ("none", "fragment", None);
    };
    let marked = MOODS.iter().find_map(|(mood, markers)| {
        let at = words.iter().position(|word| word.is(markers))?;
        Some((*mood, at))
    });
    let verb_from = |at: usize| {
        let mut rest = words[at..].iter();
        rest.find(|word| word.verb().is_some() && word.inflection() == "verb")
    };
    match (marked, verb_from(0)) {
        (Some(("copula", _)), _) => (subject(words), "copula", None),
        (Some((mood, 0)), verb) => ("none", mood, verb),
        (Some((mood, at)), verb) => (subject(words), mood, verb_from(at).or(verb)),
        (None, Some(verb)) if verb.at == first.at => ("none", "order", Some(verb)),
        (None, Some(verb)) => (subject(words), "active", Some(verb)),
        (None, None) => (subject(words), "fragment", None),
    }
}

/// Leaves out what leads up to the main clause: "如果失败，" or "启动时，".
fn main_clause(mut words: &[Token]) -> &[Token] {
    while let Some(comma) = words.iter().position(|word| word.text == ",")
        && comma > 0
        && (words[0].is(&OPENERS) || words[comma - 1].is(&["时", "后", "前", "下", "之后", "之前"]))
    {
        words = &words[comma + 1..];
    }
    let is_filler = |word: &&Token| word.is(&FILLERS) || word.sort == Sort::Mark;
    &words[words.iter().take_while(is_filler).count()..]
}

fn subject(words: &[Token]) -> &str {
    match words[0].text.as_str() {
        "你" | "您" => "you",
        "我" | "我们" => "we",
        "它" | "它们" => "it",
        "这" | "该" | "此" | "本" => "this",
        shape if words[0].sort == Sort::Shape => shape,
        _ => {
            let mut classes = words.iter().take(3).flat_map(|word| word.classes);
            classes.find(|class| !is_verb(class)).unwrap_or(&"other")
        }
    }
}
