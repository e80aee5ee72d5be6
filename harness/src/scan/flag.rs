//! Finds flags in text, and the flags that open a row of an option list.

use std::ops::Range;

/// A flag as some text writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    /// With its dashes and without its value.
    pub name: String,
    /// Where it stands: in the text that was searched, until a reader moves it to the source.
    pub span: Range<usize>,
    /// Whether `=` follows it. Some parsers know a flag only in that form.
    pub has_equals: bool,
}

impl Flag {
    pub fn is_long(&self) -> bool {
        self.name.starts_with("--")
    }
}

/// Every flag in `text`. A pattern such as `--no-*` is none, and `--[no-]color` is two.
pub fn all(text: &str) -> Vec<Flag> {
    let mut found = Vec::new();
    for start in memchr::memchr_iter(b'-', text.as_bytes()) {
        let before = text[..start].chars().next_back();
        let opens =
            |it: char| it.is_whitespace() || "([{|,/\"'`‘“".contains(it) || it >= '\u{2e80}';
        if before.is_none_or(opens) {
            found.extend(at(text, start));
        }
    }
    found
}

fn at(text: &str, start: usize) -> Vec<Flag> {
    let rest = &text[start..];
    let negatable = ["--[no-]", "--[no]-", "--(no-)"]
        .into_iter()
        .find(|it| rest.starts_with(it));
    let dashes = if rest.starts_with("--") { "--" } else { "-" };
    let rest = &rest[negatable.unwrap_or(dashes).len()..];
    let length = name_length(rest);
    let (name, after) = rest.split_at(length);
    let starts_well = |it: char| it.is_ascii_alphabetic() || dashes == "--" && it.is_ascii_digit();
    let goes_on = after.starts_with(|it: char| it.is_alphabetic() && it < '\u{1100}');
    let is_pattern = name.ends_with(['-', '_'])
        || after.starts_with('*')
        || dashes == "--" && (after.starts_with(".<") || after.starts_with(".*"));
    if !name.starts_with(starts_well) || goes_on || is_pattern {
        return Vec::new();
    }
    let prefixes = [dashes].into_iter().chain(negatable.map(|_| "--no-"));
    Vec::from_iter(prefixes.map(|prefix| Flag {
        name: format!("{prefix}{name}"),
        span: start..text.len() - after.len(),
        has_equals: after.starts_with('='),
    }))
}

/// A name may have a dot inside it, as `--log.level` has, but not two dashes in a row.
fn name_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_part = |at: usize| match (bytes[at], bytes.get(at + 1)) {
        (b'.', next) => at > 1 && next.is_some_and(u8::is_ascii_lowercase),
        (b'-', Some(b'-')) => false,
        (byte, _) => byte.is_ascii_alphanumeric() || b"-_".contains(&byte),
    };
    (0..bytes.len()).take_while(|&at| is_part(at)).count()
}

/// The flags that open `text`, such as both of `-o FILE, --output FILE  Where to write`.
pub fn leading(text: &str) -> Vec<Flag> {
    let mut flags = all(text);
    // A short name such as `-0`, `-?` or `+s` is not checked, but the row is still one.
    let is_odd_name = |start: &str| {
        let name = start.trim_end_matches([' ', '\t', ',', '|', '/']);
        name.starts_with(['-', '+']) && name.chars().count() == 2
    };
    if flags
        .first()
        .is_none_or(|it| it.span.start > 0 && !is_odd_name(&text[..it.span.start]))
    {
        return Vec::new();
    }
    let joined = (flags.windows(2)).take_while(|pair| are_paired(text, &pair[0], &pair[1]));
    flags.truncate(1 + joined.count());
    flags
}

/// Whether only a value and a separator stand between two flags.
pub fn are_paired(text: &str, first: &Flag, second: &Flag) -> bool {
    let Some(gap) = text.get(first.span.end..second.span.start) else {
        return true;
    };
    let gap = without_brackets(gap);
    let words = gap.split([' ', '\t', ',', '|', '/', '(', ')', '[', ']', '"', '\'']);
    let mut words = words.filter(|word| !["", "=", "...", "or", "and"].contains(word));
    match (words.next(), words.next()) {
        (None, _) => true,
        (Some(value), None) => {
            let is_set_off = gap.trim_end().ends_with([',', '|']) && !gap.starts_with("  ");
            !value.ends_with([':', '.', ';']) && (is_set_off || is_value(value))
        }
        _ => false,
    }
}

/// Whether a word stands for a flag's value, as `FILE`, `<n>` and `=x` do.
pub fn is_value(word: &str) -> bool {
    let is_upper = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    is_upper || word.starts_with(['=', '<', '{'])
}

/// `text` less each pair of brackets and what it holds.
fn without_brackets(text: &str) -> String {
    let (mut kept, mut opened) = (String::new(), Vec::new());
    for character in text.chars() {
        match character {
            '[' | '<' | '{' => opened.push(kept.len()),
            ']' | '>' | '}' if !opened.is_empty() => {
                kept.truncate(opened.pop().unwrap_or_default());
                continue;
            }
            _ => {}
        }
        kept.push(character);
    }
    kept
}

/// Whether a name stands for any flag or command, as in "pass `--some-option`".
pub fn is_placeholder(name: &str) -> bool {
    const WORDS: &str = "foo bar baz qux xxx xyz abc my your some other another whatever something";
    const NAMES: &str = "option options opt opts flag flags arg args argument arguments param \
        parameter params switch command commands subcommand cmd action long-option option-name \
        flag-name long-flag command-name";
    let bare = name.trim_start_matches('-').trim_start_matches("no-");
    let first = bare.split(['-', '_']).next().unwrap_or_default();
    let unnumbered = bare.trim_end_matches(|it: char| it.is_ascii_digit());
    WORDS.split(' ').any(|it| it == first)
        || NAMES.split(' ').any(|it| it == unnumbered)
        || name.starts_with("--") && is_value(bare)
}

/// The one of `real` that is most like `name`, and whether the two are nearly the same.
pub fn nearest<'a>(name: &str, real: impl Iterator<Item = &'a str>) -> Option<(&'a str, bool)> {
    let bare = name.trim_start_matches('-');
    let likeness = |other: &str| {
        let other = other.trim_start_matches('-').to_ascii_lowercase();
        strsim::normalized_damerau_levenshtein(&bare.to_ascii_lowercase(), &other)
    };
    let scored = real.map(|it| (likeness(it), it));
    let (score, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))?;
    (score > 0.0).then_some((best, score >= 0.8 && bare.len() > 3))
}

/// Whether nearly every program has this flag, so that it does not tell one from another.
pub fn is_universal(name: &str) -> bool {
    ["--help", "-help", "-h", "-?", "--version", "-version", "-V"].contains(&name)
}
