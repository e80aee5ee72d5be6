//! Judges how a process ended.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use super::Check;
use crate::canary::{Exit, Variables, expand};
use crate::sandbox::signal_name;

/// What a shell adds to the number of the signal that ended its child.
const SIGNALLED: i32 = 128;
/// The codes with which a shell reports a child's death by a signal.
const BY_SIGNAL: RangeInclusive<i32> = SIGNALLED + 1..=SIGNALLED + 64;

const NOT_RUNNABLE: [&str; 2] = ["126 (cannot be run)", "127 (command not found)"];

impl Check {
    /// Whether this failed because a command could not be run at all.
    pub fn could_not_run(&self) -> bool {
        !self.ok && NOT_RUNNABLE.contains(&&*self.observed)
    }
}

/// `sent` holds the signals that the canary itself sent, and which are therefore no accident.
pub fn exit(
    expected: Option<&Exit>,
    status: ExitStatus,
    sent: &[i32],
    variables: &Variables,
) -> Check {
    let code = (status.code()).or_else(|| status.signal().map(|signal| SIGNALLED + signal));
    let as_asked = code.filter(|code| sent.contains(&(code - SIGNALLED)));
    let (expected, ok) = match expected {
        None if as_asked.is_some() => ("0, or the signal that was sent".to_owned(), true),
        None => ("0".to_owned(), status.success()),
        Some(Exit::Nonzero) => {
            let refuses = |code| !matches!(code, 0 | 126 | 127) && !BY_SIGNAL.contains(&code);
            let ok = as_asked.is_some() || status.code().is_some_and(refuses);
            ("nonzero".to_owned(), ok)
        }
        Some(Exit::Code(text)) => {
            let text = expand(text, variables);
            let seen = as_asked.or(status.code());
            let ok = seen.is_some_and(|code| text.parse() == Ok(code));
            (text, ok)
        }
    };
    Check::new("exit", expected, describe(status), ok)
}

/// Whether a process could not be run, or ended in a way that no other process brings about.
pub fn crashed(status: ExitStatus) -> bool {
    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    let signal = status.signal().or(status.code().map(|it| it - SIGNALLED));
    matches!(status.code(), Some(126 | 127))
        || matches!(signal, Some(SIGABRT | SIGBUS | SIGFPE | SIGILL | SIGSEGV))
}

/// Judges the results of a race. Exact codes take their copies before `nonzero` does.
pub fn exits(expected: &[(Exit, usize)], ended: &[ExitStatus], variables: &Variables) -> Check {
    let mut expected = expected.to_vec();
    expected.sort_by_key(|(exit, _)| *exit == Exit::Nonzero);
    let (mut left, mut wanted, mut ok) = (ended.to_vec(), Vec::new(), true);
    for (way, count) in &expected {
        let before = left.len();
        left.retain(|status| !exit(Some(way), *status, &[], variables).ok);
        ok &= before - left.len() == *count;
        wanted.push(match way {
            Exit::Code(code) => format!("{}: {count}", expand(code, variables)),
            Exit::Nonzero => format!("nonzero: {count}"),
        });
    }
    let mut tally = BTreeMap::new();
    for status in ended {
        *tally.entry(describe(*status)).or_insert(0) += 1;
    }
    let seen: Vec<_> = tally.iter().map(|(way, n)| format!("{way}: {n}")).collect();
    Check::new("exits", wanted.join(", "), seen.join(", "), ok)
}

fn describe(status: ExitStatus) -> String {
    match status.code() {
        None => format!("killed by {}", signal_name(status.signal().unwrap_or(0))),
        Some(126) => NOT_RUNNABLE[0].to_owned(),
        Some(127) => NOT_RUNNABLE[1].to_owned(),
        Some(code) if code == SIGNALLED + libc::SIGPIPE => {
            format!("{code} (SIGPIPE: a reader such as `grep -q` or `head` left early)")
        }
        Some(code) if BY_SIGNAL.contains(&code) => {
            format!("{code} (as after {})", signal_name(code - SIGNALLED))
        }
        Some(code) => code.to_string(),
    }
}
