//! Reads the default that a description states, and compares two of them.

use super::flag::{self, Flag};
use super::wording::Words;

/// Words that name no value, or name one that only the running program knows.
const VAGUE: &str = "none|null|nil|unset|empty|undefined|n a|auto|automatic|dynamic|default|required|\
    stdin|stdout|stderr|cwd|pwd|current|all|unlimited|infinite|inf|infinity|random|system|varies|now|today";
const FROM_THE_MACHINE: &str = "cpu*|core|cores|processor*|thread*|jobs|worker*|parallel*|concurren*|\
    terminal|columns|locale|hostname|host name|username|current|timezone|platform|architecture";

/// The value that `text` gives as the default, if it gives one plain value and no condition.
pub fn stated(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let values = lower.match_indices("default").filter_map(|(at, word)| {
        let before = lower[..at].trim_end();
        if lower[..at].ends_with(|it: char| it.is_alphanumeric() || "-_".contains(it)) {
            return None;
        }
        let rest = &lower[at + word.len()..];
        let links = [
            "s to",
            "s:",
            " value is",
            " value:",
            " is",
            " to",
            ":",
            " :",
            "=",
            " =",
        ];
        let is_link = |link: &&str| {
            let after = rest.strip_prefix(link);
            after.is_some_and(|it| link.ends_with([':', '=']) || it.starts_with([' ', ':']))
        };
        let is_bracketed = before.ends_with(['(', '[']) && rest.starts_with(' ');
        let link = links.into_iter().find(is_link);
        let link = link.or(is_bracketed.then_some(""))?;
        let rest = &text[text.len() - rest.len() + link.len()..];
        Some(value(rest.trim_start_matches([':', ' '])))
    });
    // The parser's own note comes last, after whatever the author wrote.
    values.last()?
}

/// As [`stated`], for a program's help, which may also end in a bare `[8080]` or `[true]`. Any other
/// word in brackets may as well be a type or a remark, such as `[string]` or `[required]`.
pub fn in_help(description: &str) -> Option<String> {
    if description.to_ascii_lowercase().contains("default") {
        return stated(description);
    }
    let (_, value) = description
        .trim_end()
        .strip_suffix(']')?
        .rsplit_once(" [")?;
    let is_number = value.split('.').all(|it| it.parse::<u64>().is_ok());
    (is_number || matches!(value, "true" | "false")).then(|| value.to_owned())
}

/// As [`stated`], for a document's description. A sentence that names a flag may give that one's.
pub fn documented(description: &str) -> Option<String> {
    let has_default = |it: &&str| it.to_ascii_lowercase().contains("default");
    let mut sentences = description.split(". ").filter(has_default);
    stated(description).filter(|_| sentences.all(|it| flag::all(it).is_empty()))
}

/// The default that a sentence gives to `flags`, which are one option's names: "`--port` defaults
/// to 80", "`--port` (default: 80)" or "The default for `--port` is 80".
pub fn in_sentence(sentence: &str, flags: &[Flag]) -> Option<String> {
    let (before, after) = (
        &sentence[..flags.first()?.span.start],
        &sentence[flags.last()?.span.end..],
    );
    if flags.iter().filter(|it| it.is_long()).count() > 1 {
        return None;
    }
    let before = before.trim_end().to_ascii_lowercase();
    let openings = [
        "default",
        "default for",
        "default of",
        "default value for",
        "default value of",
        "by default,",
    ];
    if openings.iter().any(|it| before.ends_with(it)) {
        return value(after.strip_prefix(" is ")?);
    }
    let default = after.to_ascii_lowercase().find("default")?;
    // In a longer clause, the default may be that of something else.
    let is_close =
        after[..default].split_whitespace().count() <= 3 || after[..default].ends_with('(');
    stated(after).filter(|_| is_close)
}

/// The value that opens `text`, if nothing follows it in its clause.
fn value(text: &str) -> Option<String> {
    let (value, rest) = match text.chars().next()? {
        quote @ ('"' | '\'' | '`') => text[1..].split_once(quote)?,
        '“' => text['“'.len_utf8()..].split_once('”')?,
        '[' | '(' | '{' | '<' => return None,
        _ => {
            let end = text.find([' ', ')', ']', ';']).unwrap_or(text.len());
            let word = &text[..end];
            let trimmed = word.trim_end_matches(['.', ',']);
            text.split_at(if trimmed.is_empty() {
                end.min(1)
            } else {
                trimmed.len()
            })
        }
    };
    let rest = rest.trim_start();
    let clause = rest.split(['.', ')', ']']).next().unwrap_or_default();
    let ends = rest.is_empty() || rest.starts_with(['.', ';', ')', ']', '[', '(']);
    let has_condition = Words::of(clause).has("if|when|unless|otherwise|or|except|on|for|with");
    (ends && !has_condition).then(|| value.to_owned())
}

/// The value in a table's column of defaults.
pub fn in_cell(text: &str) -> Option<String> {
    let is_blank = !text.contains(char::is_alphanumeric);
    value(text).filter(|_| !is_blank)
}

#[derive(Debug, PartialEq, Eq)]
pub enum Comparison {
    Same,
    Different,
    /// They may be two ways to say one thing.
    Unclear,
}

/// `about` is the flag's names and description in the help.
pub fn compare(documented: &str, real: &str, about: &str) -> Comparison {
    let (one, other) = (documented.to_lowercase(), real.to_lowercase());
    let verdict = |is_same, is_clear| match (is_same, is_clear) {
        (true, _) => Comparison::Same,
        (false, true) => Comparison::Different,
        (false, false) => Comparison::Unclear,
    };
    if one == other {
        return Comparison::Same;
    }
    if let (Some(one), Some(other)) = (switch(&one), switch(&other)) {
        // For `--no-cache`, "true" may describe the flag or the cache.
        return verdict(one == other, !about.contains("-no-"));
    }
    let is_fixed = !Words::of(&about.replace('-', " ")).has(FROM_THE_MACHINE);
    if let (Some(one), Some(other)) = (seconds(&one), seconds(&other)) {
        return verdict(one == other, true);
    }
    match (quantity(&one), quantity(&other)) {
        (Some((one, unit)), Some((other, other_unit))) => {
            // A help often shows 0 or -1 for a value that the program works out later.
            let is_clear = unit == other_unit && is_fixed && other > 0.0;
            let has_same_unit = unit == other_unit || unit.is_empty() || other_unit.is_empty();
            verdict(one == other && has_same_unit, is_clear)
        }
        (None, None) => {
            let letters = |it: &str| it.replace(|it: char| !it.is_alphanumeric(), "");
            let is_plain = |it: &str| {
                !it.contains(['$', '~', '%', '<', '\\', ' ', ','])
                    && !it.starts_with('/')
                    && switch(it).is_none()
                    && !VAGUE.split('|').any(|vague| vague == it)
            };
            let is_clear = is_plain(&one) && is_plain(&other) && is_fixed;
            let (one, other) = (letters(&one), letters(&other));
            let overlap = one.contains(&other) || other.contains(&one);
            verdict(one == other && !one.is_empty(), is_clear && !overlap)
        }
        _ => Comparison::Unclear,
    }
}

fn switch(value: &str) -> Option<bool> {
    match value {
        "true" | "yes" | "on" | "enabled" => Some(true),
        "false" | "no" | "off" | "disabled" => Some(false),
        _ => None,
    }
}

/// A number and its unit, which may be empty.
fn quantity(value: &str) -> Option<(f64, &str)> {
    let number = value.trim_end_matches(|it: char| it.is_alphabetic() || it == '%');
    let parsed = number.replace([',', '_'], "").parse().ok()?;
    Some((parsed, &value[number.len()..]))
}

/// `1m0s` and `60s` are one length of time. `5m` alone may as well be a size.
fn seconds(value: &str) -> Option<std::time::Duration> {
    humantime::parse_duration(value)
        .ok()
        .filter(|it| !it.is_zero())
}
