//! The flags and cells that a claim's text names, and the waivers that `indifferent` gives them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;

use super::{Backing, Claim, Found, Target, variable};
use crate::error::{Problem, Result};
use crate::yaml::{Cursor, did_you_mean};

/// `--long`, `--[no-]long`, `-s` or `-name`, where no ASCII word runs into its dash.
static FLAG: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?:^|[^A-Za-z0-9_-])(--?)(\[no-\])?([A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)*)";
    Regex::new(pattern).expect("the pattern is a valid constant")
});

/// The flags in a claim's sentence or, for a table, in `values`, which are the cells of one row.
/// An option's description names that option. A code block is no sentence, and names none.
pub fn named_flags<'a>(
    claim: &Claim,
    found: &'a Found,
    values: impl IntoIterator<Item = &'a String>,
) -> BTreeSet<String> {
    let texts = values.into_iter().chain([&found.text]);
    let texts = texts.chain(&found.option);
    match claim.target {
        Target::Quote(_) | Target::Table(_) => texts.flat_map(|text| flags_in(text)).collect(),
        Target::Example(_) | Target::Block(_) => BTreeSet::new(),
    }
}

fn flags_in(text: &str) -> impl Iterator<Item = String> {
    FLAG.captures_iter(text).flat_map(|it| {
        let negated = it.get(2).map(|_| format!("{}no-{}", &it[1], &it[3]));
        negated.into_iter().chain([format!("{}{}", &it[1], &it[3])])
    })
}

/// Reads the `indifferent` of the claim at `claim`.
pub(super) fn read(claim: &Cursor) -> Result<IndexMap<String, String>> {
    let at = claim.get("indifferent");
    let entry = |key: &str| {
        let reason = at.get(key).reason()?.unwrap_or_default();
        Ok((key.trim().trim_matches('`').to_owned(), reason))
    };
    at.keys().map(entry).collect()
}

impl Claim {
    /// Why a table's cell is exempt from the value control. A waiver names the cell by its text,
    /// or its whole column by its name or header.
    pub fn waiver_of_cell(&self, of_variable: &str, cell: &str) -> Option<&str> {
        let mut columns = self.columns().iter();
        let (name, header) = columns.find(|(name, _)| variable(name) == of_variable)?;
        let mut keys = [cell, name, header].into_iter();
        keys.find_map(|key| self.indifferent.get(key).map(String::as_str))
    }

    /// Warns of each waiver that names nothing in the claim's text.
    pub fn idle_waivers(&self, found: &Found) -> Vec<Problem> {
        if self.indifferent.is_empty() || !matches!(self.backing, Backing::Canaries(_)) {
            return Vec::new();
        }
        let values = || found.cases.iter().flat_map(|case| case.values.values());
        let mut known = named_flags(self, found, values());
        for (name, header) in self.columns() {
            known.extend(values().chain([name, header]).cloned());
        }
        let idle = self.indifferent.keys().filter(|key| !known.contains(*key));
        idle.map(|key| {
            let help = did_you_mean(key, known.iter().map(String::as_str));
            let message =
                format!("`indifferent` names `{key}`, which is no flag or cell of its text");
            Problem::new(format!("claim `{}`: {message}", self.id))
                .at(&self.file, self.line)
                .help(help.unwrap_or("remove it".to_owned()))
        })
        .collect()
    }

    fn columns(&self) -> &[(String, String)] {
        match &self.target {
            Target::Table(table) => &table.columns,
            _ => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::flags_in;

    #[test]
    fn finds_flags_however_a_sentence_sets_them_off() {
        for (text, flags) in [
            ("With --dry-run it stops.", "--dry-run"),
            (
                "-n, --keep=3 (or -name) and --log.level.",
                "-n --keep -name --log.level",
            ),
            ("-a/-b|--c", "-a -b --c"),
            ("--[no-]color", "--no-color --color"),
            ("使用--force时", "--force"),
            ("A read-only, well--known file - or -- none --- at all", ""),
        ] {
            assert_eq!(Vec::from_iter(flags_in(text)).join(" "), flags);
        }
    }
}
