//! Finds the subject, mood and verb of the main clause of an English sentence.

use super::Clause;
use crate::extract::lexicon::{Form, is_verb};
use crate::extract::token::{Sort, Token};

pub const AUXILIARIES: [&str; 24] = [
    "is", "are", "was", "were", "has", "have", "does", "do", "will", "won't", "can", "cannot",
    "can't", "may", "might", "must", "should", "would", "could", "doesn't", "don't", "isn't",
    "aren't", "it's",
];
/// These open a clause or phrase that comes before the main one and ends with a comma.
const OPENERS: [&str; 30] = [
    "if",
    "when",
    "whenever",
    "to",
    "for",
    "after",
    "before",
    "once",
    "on",
    "in",
    "by",
    "with",
    "without",
    "while",
    "unless",
    "because",
    "since",
    "as",
    "at",
    "during",
    "from",
    "however",
    "alternatively",
    "otherwise",
    "finally",
    "first",
    "next",
    "then",
    "instead",
    "currently",
];
const FILLERS: [&str; 14] = [
    "then",
    "just",
    "simply",
    "also",
    "now",
    "or",
    "and",
    "but",
    "so",
    "always",
    "never",
    "only",
    "automatically",
    "optionally",
];
const DETERMINERS: [&str; 12] = [
    "the", "a", "an", "this", "these", "that", "each", "every", "all", "any", "no", "its",
];
const PREPOSITIONS: [&str; 11] = [
    "of", "in", "on", "for", "to", "with", "from", "by", "at", "via", "as",
];

/// Leaves out what leads up to the main clause: "Note that", "For example, if it fails, just".
fn main_clause(mut words: &[Token]) -> &[Token] {
    if let Some(that) = words
        .windows(2)
        .take(2)
        .position(|pair| pair[0].text == "note" && pair[1].text == "that")
    {
        words = &words[that + 2..];
    }
    while words.first().is_some_and(|first| first.is(&OPENERS))
        && let Some(comma) = comma(words)
    {
        words = &words[comma + 1..];
    }
    let fillers = words
        .iter()
        .take_while(|word| word.is(&FILLERS) || word.sort == Sort::Mark);
    &words[fillers.count()..]
}

/// The first comma outside brackets.
fn comma(words: &[Token]) -> Option<usize> {
    let mut aside = false;
    words.iter().position(|word| {
        aside = word.text == "(" || aside && word.text != ")";
        !aside && word.text == ","
    })
}

pub fn clause(words: &[Token]) -> Clause<'_> {
    let words = main_clause(words);
    let Some(first) = words.first() else {
        return ("none", "fragment", None);
    };
    let is_subject = words.iter().skip(1).take(2).any(|w| w.is(&AUXILIARIES));
    match (first.verb(), first.form) {
        _ if first.is(&["please", "let's", "be"]) => return ("none", "request", None),
        _ if first.is(&["do", "don't"]) => return ("none", "order", next_verb(words)),
        (Some(_), Form::Base) if !is_subject => return ("none", "order", Some(first)),
        (Some(_), Form::S) if !is_subject => return ("none", "elided", Some(first)),
        _ => {}
    }
    let subject = match first.text.as_str() {
        "you" | "you'll" | "you're" | "you've" | "your" => "you",
        "we" | "we'll" | "we're" | "we've" | "our" | "i" | "i'm" | "i've" | "my" => "we",
        "it" | "it's" | "they" => "it",
        "this" | "that" | "these" | "that's" => "this",
        "there" | "here" | "there's" | "here's" => "there",
        shape if first.sort == Sort::Shape => shape,
        _ => {
            let head = words
                .iter()
                .take(4)
                .take_while(|word| !word.is(&AUXILIARIES));
            let mut classes = head.flat_map(|word| word.classes);
            let noun = classes.find(|class| !is_verb(class));
            noun.map_or("other", |class| class)
        }
    };
    let auxiliary = words.iter().position(|word| word.is(&AUXILIARIES));
    let finite = words.windows(2).position(|pair| {
        let after_subject =
            !pair[0].is(&DETERMINERS) && !pair[0].is(&PREPOSITIONS) && pair[0].text != ",";
        let plural = pair[0].form == Form::S || pair[0].is(&["you", "we", "i", "they"]);
        let agrees = pair[1].form == Form::S || pair[1].form == Form::Base && plural;
        pair[1].verb().is_some() && agrees && (after_subject || pair[0].text == "this")
    });
    match (auxiliary, finite) {
        (Some(at), None) => with_auxiliary(subject, &words[at..]),
        (Some(at), Some(verb)) if at <= verb + 3 || words[at].is(&["will"]) => {
            with_auxiliary(subject, &words[at..])
        }
        (_, Some(at)) => (subject, "active", Some(&words[at + 1])),
        (None, None) => (subject, "fragment", None),
    }
}

/// Reads the verb phrase that `words` opens with.
fn with_auxiliary<'a>(subject: &'a str, words: &'a [Token]) -> Clause<'a> {
    let verb = next_verb(words);
    let participle = words
        .iter()
        .skip(1)
        .take(3)
        .take_while(|w| !w.is(&DETERMINERS))
        .any(|word| word.form == Form::Ed || word.is(&["read", "run", "set"]));
    let mood = match words[0].text.as_str() {
        "is" | "are" | "isn't" | "aren't" | "it's" if participle => "passive",
        "is" | "are" | "isn't" | "aren't" | "it's" => return (subject, "copula", None),
        "was" | "were" => "past",
        "has" | "have" => "have",
        "must" | "should" => "duty",
        "can" => "can",
        "may" | "might" | "would" | "could" => "may",
        _ => "active",
    };
    (subject, mood, verb)
}

fn next_verb(words: &[Token]) -> Option<&Token> {
    let mut phrase = words
        .iter()
        .skip(1)
        .take(3)
        .take_while(|word| !word.is(&DETERMINERS));
    phrase.find(|word| word.verb().is_some())
}
