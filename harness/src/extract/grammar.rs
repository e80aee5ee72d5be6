//! Finds the label, the main clause, the subject and the mood of a sentence.

use super::lexicon::Form;
use super::token::{Sort, Token};

const AUXILIARIES: [&str; 24] = [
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

/// How a sentence is put together, as far as a few rules can tell.
pub struct Parse<'a> {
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
    let korean = body.iter().any(|token| token.sort == Sort::Korean);
    let (subject, mood, verb) = if korean {
        parse_korean(body)
    } else {
        parse_english(body)
    };
    let asks = body.last().is_some_and(|last| last.text == "?");
    let mood = if asks { "question" } else { mood };
    Parse {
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

type Clause<'a> = (&'a str, &'static str, Option<&'a Token>);

fn parse_english(mut words: &[Token]) -> Clause<'_> {
    if words.first().is_some_and(|first| first.is(&OPENERS))
        && let Some(comma) = words.iter().position(|word| word.text == ",")
    {
        words = &words[comma + 1..];
    }
    let fillers = words
        .iter()
        .take_while(|w| w.is(&FILLERS) || w.sort == Sort::Mark);
    let words = &words[fillers.count()..];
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
            let noun = classes.find(|class| !class.starts_with("v-"));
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

/// A Korean sentence says its mood in its last words, and often has no subject.
fn parse_korean(tokens: &[Token]) -> Clause<'_> {
    let aside = tokens.iter().rposition(|token| token.text == "(");
    let closes = tokens.iter().rev().take(2).any(|token| token.text == ")");
    let tokens = &tokens[..aside.filter(|_| closes).unwrap_or(tokens.len())];
    let words = tokens.iter().rev().filter(|token| token.sort != Sort::Mark);
    let words: Vec<_> = words.take(3).collect();
    let word = |back: usize| words.get(back).map_or("", |word| word.text.as_str());
    let ends = |endings: &[&str]| endings.iter().any(|ending| word(0).ends_with(ending));
    let mood = match () {
        () if ends(&[
            "세요",
            "시오",
            "바랍니다",
            "시다",
            "하라",
            "하자",
            "보자",
            "드립니다",
        ]) =>
        {
            "request"
        }
        () if word(0) == "것" => "request",
        () if !ends(&["다", "요", "죠", "음", "함", "됨"]) || ends(&["필요", "개요", "포함"]) => {
            "fragment"
        }
        () if word(1).ends_with('야') => "duty",
        () if word(1).ends_with('면') && word(0).starts_with(['됩', '된', '돼']) => "order",
        () if word(1) == "수" && word(0).starts_with('있') => "can",
        () if ends(&[
            "겠습니다",
            "었습니다",
            "았습니다",
            "했습니다",
            "였습니다",
            "했다",
            "었다",
            "했어요",
            "었어요",
        ]) =>
        {
            "past"
        }
        () if ends(&["입니다", "이다", "예요", "에요", "아닙니다", "아니다"]) => {
            "copula"
        }
        () if ends(&["됩니다", "된다", "돼요", "됨", "집니다", "진다"]) => "passive",
        () if word(0).starts_with('있') => "have",
        () => "active",
    };
    let topic = tokens.windows(2).find(|pair| pair[1].is(&["은", "는"]));
    let subject = match topic {
        Some([noun, _]) if noun.sort == Sort::Shape => &noun.text,
        _ => "unsaid",
    };
    (
        subject,
        mood,
        words.into_iter().find(|word| word.verb().is_some()),
    )
}
