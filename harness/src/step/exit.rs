//! Judges how a process ended.

use std::ops::RangeInclusive;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Variables, expand};
use crate::receipt::{Check, Value};
use crate::sandbox::signal_name;
use crate::yaml::Scalar;

/// What a shell adds to the number of the signal that ended its child.
const SIGNALLED: i32 = 128;
/// The codes with which a shell reports a child's death by a signal.
const BY_SIGNAL: RangeInclusive<i32> = SIGNALLED + 1..=SIGNALLED + 64;

/// An exit code, or `nonzero`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "Scalar")]
#[schemars(inline)]
pub enum Exit {
    /// A number, once its variables are expanded.
    Code(String),
    /// A refusal by the program itself: not 126 or 127, and not a signal.
    Nonzero,
}

impl TryFrom<Scalar> for Exit {
    type Error = String;

    fn try_from(Scalar(text): Scalar) -> Result<Self, String> {
        match &*text {
            "nonzero" => Ok(Self::Nonzero),
            code if code.contains('$') || code.parse::<u8>().is_ok() => Ok(Self::Code(text)),
            _ => Err(format!(
                "`{text}` is not an exit code; use a number from 0 to 255, or `nonzero`"
            )),
        }
    }
}

impl Exit {
    pub fn expanded(&self, variables: &Variables) -> String {
        match self {
            Self::Code(code) => expand(code, variables),
            Self::Nonzero => "nonzero".to_owned(),
        }
    }
}

/// Compares `status` with what is expected, by default success. `sent` holds the signals that the
/// canary itself sent: a death by one of those is no accident.
pub fn check(
    expected: Option<&Exit>,
    status: ExitStatus,
    sent: &[i32],
    variables: &Variables,
) -> Check {
    let code = status.code().or(status.signal().map(|it| SIGNALLED + it));
    let as_asked = code.filter(|code| sent.contains(&(code - SIGNALLED)));
    let refuses = |code| !matches!(code, 0 | 126 | 127) && !BY_SIGNAL.contains(&code);
    let (expected, ok) = match expected {
        None if as_asked.is_some() => ("0, or the signal that was sent".to_owned(), true),
        None => ("0".to_owned(), status.success()),
        Some(exit @ Exit::Nonzero) => {
            let ok = as_asked.is_some() || status.code().is_some_and(refuses);
            (exit.expanded(variables), ok)
        }
        Some(exit @ Exit::Code(_)) => {
            let wanted = exit.expanded(variables);
            let seen = as_asked.or(status.code());
            let ok = seen.is_some_and(|code| wanted.parse() == Ok(code));
            (wanted, ok)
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

pub fn describe(status: ExitStatus) -> Value {
    Value::Words(match status.code() {
        Some(126) => return Value::CannotRun,
        Some(127) => return Value::NotFound,
        None => format!("killed by {}", signal_name(status.signal().unwrap_or(0))),
        Some(code) if code == SIGNALLED + libc::SIGPIPE => {
            format!("{code} (SIGPIPE: a reader such as `grep -q` or `head` left early)")
        }
        Some(code) if BY_SIGNAL.contains(&code) => {
            format!("{code} (as after {})", signal_name(code - SIGNALLED))
        }
        Some(code) => code.to_string(),
    })
}
