//! The variables of a run, and their expansion outside scripts.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::rules::Rules;
use crate::sandbox::Sandbox;

/// The variables of a run by their full names, such as `CLAIM_KEEP`.
pub type Variables = BTreeMap<String, String>;

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\$(?:(\w+)|\{(\w+)\})").expect("the pattern is a valid constant")
});

/// What gives a step's text its meaning.
#[derive(Clone, Debug)]
pub struct Scope {
    pub variables: Variables,
    pub rules: Rules,
}

impl Scope {
    pub fn expand(&self, text: &str) -> String {
        expand(text, &self.variables)
    }
}

/// Replaces `$NAME` and `${NAME}` once. Any other `$` stays, and so does one inside a value.
pub fn expand(text: &str, variables: &Variables) -> String {
    if !text.contains('$') {
        return text.to_owned();
    }
    let value = |found: &Captures| {
        let (whole, [name]) = found.extract();
        variables.get(name).map_or(whole, String::as_str).to_owned()
    };
    REFERENCE.replace_all(text, value).into_owned()
}

/// The names that `text` refers to.
pub fn references(text: &str) -> impl Iterator<Item = &str> {
    let found = REFERENCE.captures_iter(text);
    found.map(|found| found.extract::<1>().1[0])
}

/// The first part of `text` that a shell would expand and that stays as it is here: a variable
/// that `is_set` does not know, `${NAME:-default}`, `$(command)` or `~user/`.
pub fn unexpanded(text: &str, is_set: impl Fn(&str) -> bool) -> Option<&str> {
    static EXPANSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\$[[:alpha:]_][[:word:]]*|\$\{[[:alpha:]_][^}]*\}|\$\([^)]+\)|\A~\w+/")
            .expect("the pattern is a valid constant")
    });
    let mut found = EXPANSION.find_iter(text).map(|found| found.as_str());
    found.find(|part| !is_set(part.trim_start_matches(['$', '{']).trim_end_matches('}')))
}

/// A sandbox's environment, for `$NAME` to refer to.
pub fn variables_of(sandbox: &Sandbox) -> Variables {
    let text = |text: &OsString| text.to_string_lossy().into_owned();
    let all = sandbox.variables().iter();
    all.map(|(name, value)| (text(name), text(value))).collect()
}

/// Whether a variable can have this name.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expands_known_names_once() {
        let variables = [("A", "$B"), ("B", "b")].map(|(k, v)| (k.into(), v.into()));
        assert_eq!(
            expand("$A ${B}x $Bx $5 $ $B개", &variables.into()),
            "$B bx $Bx $5 $ b개"
        );
    }
}
