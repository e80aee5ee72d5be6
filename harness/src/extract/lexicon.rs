//! The classes of words, and the stems by which words are looked up.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::unspaced::simplify;

/// The names of the classes that a word belongs to, in the order of `lexicon.txt`.
pub type Classes = &'static [&'static str];

type Lexicon = HashMap<String, Vec<&'static str>>;

static CLASSES: LazyLock<Lexicon> =
    LazyLock::new(|| read(include_str!("lexicon.txt"), |word| stem(word).0));
static UNSPACED: LazyLock<Lexicon> =
    LazyLock::new(|| read(include_str!("lexicon-unspaced.txt"), simplify));

/// Reads lines of words, each under its `[class]`, and files them by their `key`.
fn read(text: &'static str, key: fn(&str) -> String) -> Lexicon {
    let mut classes = Lexicon::new();
    let mut class = "";
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix('[') {
            class = name.trim_end_matches(']');
            continue;
        }
        for word in line.split_whitespace() {
            let entry = classes.entry(key(word)).or_default();
            entry.extend(Some(class).filter(|class| !class.is_empty()));
        }
    }
    classes
}

/// The ending of an English word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Base,
    S,
    Ed,
    Ing,
}

const PARTICIPLES: [&str; 13] = [
    "kept",
    "left",
    "held",
    "written",
    "rewritten",
    "overwritten",
    "overridden",
    "shown",
    "sent",
    "taken",
    "made",
    "given",
    "built",
];

/// What the inflections of a lower-case word share, which need not be a word itself.
pub fn stem(word: &str) -> (String, Form) {
    if word.len() <= 3 || !word.is_ascii() {
        return (word.trim_end_matches('e').to_owned(), Form::Base);
    }
    let without = |suffix| {
        let rest = word.strip_suffix(suffix)?;
        rest.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            .then_some(rest)
    };
    let (rest, form) = match (without("ing"), without("ed"), without("s")) {
        (Some(rest), ..) => (rest, Form::Ing),
        (_, Some(rest), _) if !rest.ends_with('e') => (rest, Form::Ed),
        (.., Some(rest)) if !rest.ends_with(['s', 'u', 'i', '\'']) => (rest, Form::S),
        _ if PARTICIPLES.contains(&word) => (word, Form::Ed),
        _ => (word, Form::Base),
    };
    // "note" is not "not".
    let mut stem = match rest {
        "note" | "not" => "note".to_owned(),
        _ => rest.trim_end_matches('e').to_owned(),
    };
    match stem.as_bytes() {
        [.., _, _, a, b] if a == b => stem.truncate(stem.len() - 1),
        [.., _, b'i'] if form != Form::Base => stem.replace_range(stem.len() - 1.., "y"),
        _ => {}
    }
    (stem, form)
}

pub fn is_verb(class: &str) -> bool {
    class.starts_with("v-")
}

pub fn english(stem: &str) -> Classes {
    CLASSES.get(stem).map_or(&[], Vec::as_slice)
}

/// The classes of the longest entry that opens `word`, since particles and endings follow it.
pub fn korean(word: &str) -> Classes {
    let ends = word.char_indices().map(|(at, c)| at + c.len_utf8());
    let entries = ends.take(5).filter_map(|end| CLASSES.get(&word[..end]));
    entries.last().map_or(&[], Vec::as_slice)
}

/// The classes of a Chinese or Japanese word in simplified characters, if it is an entry.
pub fn unspaced(word: &str) -> Option<Classes> {
    UNSPACED.get(word).map(Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inflections_share_a_stem() {
        for forms in [
            "skip skips skipped skipping",
            "retry retries retried retrying",
            "use uses used using",
            "pass passes passed passing",
            "add adds added adding",
            "match matches matched matching",
        ] {
            let stems: Vec<_> = forms.split(' ').map(stem).collect();
            let expected = [Form::Base, Form::S, Form::Ed, Form::Ing];
            assert_eq!(stems, expected.map(|form| (stems[0].0.clone(), form)));
        }
    }

    #[test]
    fn the_languages_share_classes() {
        assert_eq!(english(&stem("rejected").0), ["v-refuse"]);
        assert_eq!(korean("거부됩니다"), ["v-refuse"]);
        assert_eq!(unspaced("拒绝").unwrap(), ["v-refuse"]);
        assert_eq!(unspaced("拒否").unwrap(), ["v-refuse"]);
        assert_eq!(korean("기여자에게"), ["people"]);
    }
}
