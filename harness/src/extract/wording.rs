//! The features that a unit would have wherever it stood.

use super::Names;
use super::grammar::Parse;
use super::lexicon::is_verb;
use super::token::{Sort, Token};

/// Words, their classes, and pairs of each.
pub fn vocabulary(tokens: &[Token], names: &mut Names) {
    for token in tokens {
        names.add("word", &[&token.stem]);
        for class in token.classes {
            if !is_verb(class) || token.inflection() != "noun" {
                names.add("class", &[class]);
            }
            if is_verb(class) {
                names.add("form", &[class, token.inflection()]);
            }
        }
        match token.sort {
            Sort::Korean => {
                names.add("ending", &[token.ending(1)]);
                names.add("ending", &[token.ending(2)]);
            }
            Sort::Shape => names.add("class", &[&token.text]),
            Sort::English | Sort::Unspaced | Sort::Borrowed | Sort::Mark => {}
        }
    }
    for pair in tokens.windows(2) {
        let (left, right) = (&pair[0], &pair[1]);
        let korean = left.sort == Sort::Korean;
        let before = if korean { left.ending(1) } else { &left.stem };
        names.add("pair", &[before, &right.stem]);
        if let Some(class) = right.classes.first() {
            names.add("pair", &[before, class, right.inflection()]);
        }
        if let Some(class) = left.classes.first() {
            names.add("pair", &[class, left.inflection(), &right.stem]);
        }
    }
}

/// The label, subject, mood and verb, alone and together, and how the sentence opens and ends.
pub fn syntax(parsed: &Parse, names: &mut Names) {
    let (language, label, body) = (parsed.language, parsed.label, parsed.body);
    let (subject, mood, verb) = (parsed.subject, parsed.mood, parsed.verb);
    let shape = label_shape(label);
    let class = verb.and_then(Token::verb).unwrap_or("none");
    let polarity = match body.iter().any(Token::denies) {
        true => "denied",
        false => "affirmed",
    };
    let group = verb.map_or("none", Token::group);
    names.add("bias", &[]);
    names.add("clause", &[group]);
    names.add(language, &[mood]);
    names.add(
        language,
        &[
            group,
            if subject == "none" {
                "alone"
            } else {
                "with-subject"
            },
        ],
    );
    names.add("clause", &[group, mood]);
    names.add("clause", &[polarity, mood]);
    names.add("clause", &[polarity, group]);
    let acts = body
        .iter()
        .filter(|token| token.group() == "acts" && token.inflection() != "noun")
        .count();
    for least in ["1", "2", "3"].iter().take(acts) {
        names.add("acts", &[least]);
    }
    names.add("mood", &[mood]);
    names.add("subject", &[subject]);
    names.add("subject", &[subject, mood]);
    names.add("verb", &[class]);
    names.add("verb", &[class, mood]);
    names.add("label", &[shape]);
    names.add("label", &[shape, mood]);
    if let Some(verb) = verb {
        names.add("main", &[&verb.stem]);
        names.add("main", &[&verb.stem, mood]);
    }
    for class in label.iter().flat_map(|token| token.classes) {
        names.add("label", &[class]);
    }
    let words = || body.iter().filter(|token| token.sort != Sort::Mark);
    let length = match words().count() {
        0..=2 => "1-2",
        3..=4 => "3-4",
        5..=8 => "5-8",
        9..=16 => "9-16",
        _ => "17+",
    };
    names.add("length", &[length]);
    if let Some(first) = words().next() {
        names.add("first", &[&first.text]);
    }
    if let Some(last) = words()
        .next_back()
        .filter(|last| last.sort != Sort::English)
    {
        names.add("last", &[&last.text]);
        names.add("last", &[last.ending(3)]);
    }
    let stop = body.last().filter(|last| last.sort == Sort::Mark);
    let stop = stop.map_or("none", |stop| &stop.text);
    names.add("stop", &[stop]);
    names.add("stop", &[stop, mood]);
}

pub fn label_shape(label: &[Token]) -> &str {
    match label.first() {
        None => "none",
        Some(first) if first.sort == Sort::Shape => &first.text,
        Some(first) if first.strong => "strong",
        Some(_) => "words",
    }
}
