//! The values that a control puts in place of a document's own.

use indexmap::IndexSet;

/// Harmless as a command, a path or a line of configuration.
pub const NONSENSE: &str = "xqzzyv";

/// How many of a column's other cells are tried.
const MOST_CELLS: usize = 8;

/// What to try for `value`, closest first and never nothing. `column` is its other cells or
/// occurrences, and `usable` rejects those that the document also states.
///
/// A number is not replaced by a word: a canary that only counts up to it would fail on the
/// word, and pass for one that checks it.
pub fn other_values<'a>(
    value: &str,
    column: impl IntoIterator<Item = &'a str>,
    usable: impl Fn(&String) -> bool,
) -> Vec<String> {
    let is_other = |other: &String| other != value && usable(other);
    // A block's digits are not its meaning.
    let is_block = value.contains('\n');
    let renumbered = |change| renumber(value, change).filter(|it| !is_block && is_other(it));
    let mut others = IndexSet::new();
    others.extend(renumbered(|n| n.checked_add(1)));
    others.extend(renumbered(|n| n.checked_sub(1)));
    let cells: IndexSet<_> = column.into_iter().collect();
    let cells = cells.into_iter().map(str::to_owned);
    others.extend(cells.filter(is_other).take(MOST_CELLS));
    if is_number(value) {
        // For a bound with room to spare, such as "at most 100".
        others.extend(renumbered(|n| (n > 1).then_some(1)));
        others.extend(renumbered(|n| n.checked_mul(10)));
    }
    if others.is_empty() || !is_number(value) {
        others.insert(NONSENSE.to_owned());
    }
    others.into_iter().collect()
}

pub fn is_number(value: &str) -> bool {
    value.starts_with(|first: char| first.is_ascii_digit())
}

/// Changes the last run of digits and keeps what stands around it, such as a unit.
fn renumber(value: &str, change: fn(u128) -> Option<u128>) -> Option<String> {
    let end = value.rfind(|c: char| c.is_ascii_digit())? + 1;
    let before = value[..end].trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &value[before.len()..end];
    let width = if digits.starts_with('0') {
        digits.len()
    } else {
        0
    };
    let number = change(digits.parse().ok()?)?;
    Some(format!("{before}{number:0width$}{}", &value[end..]))
}

#[cfg(test)]
mod tests {
    use super::NONSENSE;

    fn other_values<const N: usize>(value: &str, column: [&str; N]) -> Vec<String> {
        super::other_values(value, column, |_| true)
    }

    #[test]
    fn a_number_gets_its_neighbours_and_no_word() {
        assert_eq!(other_values("20", []), ["21", "19", "1", "200"]);
        assert_eq!(other_values("0", []), ["1"]);
    }

    #[test]
    fn units_and_padding_stay() {
        assert_eq!(other_values("500m", [])[..2], ["501m", "499m"]);
        assert_eq!(other_values("10,000", [])[0], "10,001");
        assert_eq!(other_values("3개", [])[..2], ["4개", "2개"]);
    }

    #[test]
    fn a_word_gets_the_other_cells_then_nonsense() {
        assert_eq!(other_values("yes", ["yes", "no", "no"]), ["no", NONSENSE]);
        assert_eq!(other_values("", []), [NONSENSE]);
    }
}
