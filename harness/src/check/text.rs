//! Judges text by a matcher.

use memchr::memmem;

use super::capture::HELD;
use super::{Capture, Check, quote};
use crate::canary::{Matcher, Variables, expand};

/// Makes `capture` look for the matcher's words in all that follows, however long it is.
pub fn watch(capture: &mut Capture, matcher: Option<&Matcher>, variables: &Variables) {
    for needle in matcher.iter().flat_map(|it| it.has.iter().chain(&it.lacks)) {
        capture.watch(&expand(needle, variables));
    }
}

pub fn text(what: &str, matcher: &Matcher, seen: &Capture, variables: &Variables) -> Vec<Check> {
    let judged = |expected: String, holds: Option<bool>| match holds {
        Some(ok) => Check::new(what, expected, quote(seen.start()), ok),
        None => {
            let why = format!("over {} MiB, too much to judge this way", HELD >> 20);
            Check::failed(what, expected, why)
        }
    };
    let mut checks = Vec::new();
    if let Some(wanted) = &matcher.is {
        let wanted = expand(wanted, variables);
        let is = |all: &[u8]| [all, without_line_ends(all)].contains(&wanted.as_bytes());
        checks.push(judged(quote(&wanted), seen.whole().map(is)));
    }
    for (verb, needles) in [("has", &matcher.has), ("lacks", &matcher.lacks)] {
        for written in needles {
            let needle = expand(written, variables);
            let expected = format!("{verb} {}", quote(&needle));
            let holds = seen.contains(&needle).map(|found| found == (verb == "has"));
            let mut check = judged(expected, holds);
            if needle.is_empty() {
                check.ok = false;
                check.observed = format!("`{written}` is empty, so this checks nothing");
            } else if let Some(line) = line_with(seen.start(), &needle) {
                check.observed = quote(line);
            }
            checks.push(check);
        }
    }
    for pattern in &matcher.matches {
        let fits = |all: &[u8]| {
            let needs_line_end =
                pattern.as_str().contains("\\n") || pattern.as_str().contains('\n');
            pattern.is_match(without_line_ends(all)) || (needs_line_end && pattern.is_match(all))
        };
        checks.push(judged(
            format!("matches /{pattern}/"),
            seen.whole().map(fits),
        ));
    }
    checks
}

fn without_line_ends(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|&byte| byte != b'\n');
    &text[..last.map_or(0, |at| at + 1)]
}

/// The first occurrence, with a little of its line on either side.
fn line_with<'a>(text: &'a [u8], needle: &str) -> Option<&'a [u8]> {
    const AROUND: usize = 60;
    let start = memmem::find(text, needle.as_bytes())?;
    let end = start + needle.len();
    let in_line = |byte: &&u8| **byte != b'\n';
    let before = text[..start].iter().rev().take(AROUND).take_while(in_line);
    let after = text[end..].iter().take(AROUND).take_while(in_line);
    Some(&text[start - before.count()..end + after.count()])
}
