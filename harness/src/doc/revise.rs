//! Works out what a console block should show for new output, keeping the lines that still hold.

use std::ops::Range;

use super::console::{ANY, line_matches, plain_lines};

/// The most pairs of an old and a new line that are compared.
const MOST_PAIRS: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum RevisedLine {
    /// The old line with this index.
    Kept(usize),
    New(String),
}

/// `None` if the two are too long to compare.
pub fn revise_output(shown: &[String], printed: &str) -> Option<Vec<RevisedLine>> {
    let printed = plain_lines(printed);
    if (shown.len() + 1).saturating_mul(printed.len() + 1) > MOST_PAIRS {
        return None;
    }
    let (mut revised, mut old, mut new) = (Vec::new(), 0, 0);
    for (kept, matched) in common_lines(shown, &printed) {
        revised.extend(fill_gap(shown, old..kept, &printed[new..matched]));
        revised.push(RevisedLine::Kept(kept));
        (old, new) = (kept + 1, matched + 1);
    }
    revised.extend(fill_gap(shown, old..shown.len(), &printed[new..]));
    Some(revised)
}

fn is_any_lines(line: &str) -> bool {
    line.trim() == ANY
}

/// The longest run of pairs of an old line and a new line that it matches, in order.
fn common_lines(shown: &[String], printed: &[String]) -> Vec<(usize, usize)> {
    let fits = |old: usize, new: usize| {
        !is_any_lines(&shown[old]) && line_matches(&shown[old], &printed[new])
    };
    let mut longest = vec![vec![0_u32; printed.len() + 1]; shown.len() + 1];
    for old in (0..shown.len()).rev() {
        for new in (0..printed.len()).rev() {
            longest[old][new] = match fits(old, new) {
                true => longest[old + 1][new + 1] + 1,
                false => longest[old + 1][new].max(longest[old][new + 1]),
            };
        }
    }
    let (mut pairs, mut old, mut new) = (Vec::new(), 0, 0);
    while old < shown.len() && new < printed.len() {
        if fits(old, new) {
            pairs.push((old, new));
            (old, new) = (old + 1, new + 1);
        } else if longest[old + 1][new] >= longest[old][new + 1] {
            old += 1;
        } else {
            new += 1;
        }
    }
    pairs
}

/// Replaces old lines that match nothing. A `...` among them stays, with as many lines before and
/// after it as there were.
fn fill_gap(shown: &[String], gap: Range<usize>, printed: &[String]) -> Vec<RevisedLine> {
    let new = |lines: &[String]| Vec::from_iter(lines.iter().cloned().map(RevisedLine::New));
    let mut open = gap.clone().filter(|old| is_any_lines(&shown[*old]));
    let Some(first) = open.next() else {
        return new(printed);
    };
    let after = gap.end - 1 - open.next_back().unwrap_or(first);
    let (head, rest) = printed.split_at(printed.len().min(first - gap.start));
    let mut revised = new(head);
    revised.push(RevisedLine::Kept(first));
    revised.extend(new(&rest[rest.len().saturating_sub(after)..]));
    revised
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::output_matches;

    fn revised(shown: &[String], printed: &str) -> Vec<String> {
        let text = |line| match line {
            RevisedLine::Kept(old) => shown[old].clone(),
            RevisedLine::New(text) => text,
        };
        revise_output(shown, printed)
            .unwrap()
            .into_iter()
            .map(text)
            .collect()
    }

    #[test]
    fn keeps_the_dots_that_still_match() {
        for (shown, printed, expected) in [
            ("at ...|a", "new|at 5|b", "new|at ...|b"),
            ("at ...|a", "on 5|a", "on 5|a"),
            ("a|...|z", "b|1|2|y", "b|...|y"),
            ("a|...|z", "a|1|2|z|more", "a|...|z|more"),
            ("a|b", "", ""),
        ] {
            let shown = Vec::from_iter(shown.split('|').map(str::to_owned));
            assert_eq!(
                revised(&shown, &printed.replace('|', "\n")).join("|"),
                expected
            );
        }
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn the_result_matches_what_was_printed(
            shown in proptest::collection::vec(r"[ab]|a?\.\.\.b?", 0..6),
            printed in "([ab]{0,3}\n){0,6}",
        ) {
            assert!(output_matches(&revised(&shown, &printed), &printed));
        }
    }
}
