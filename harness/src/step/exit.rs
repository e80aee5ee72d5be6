//! Judges how a process ended.

use std::ops::RangeInclusive;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;

use regex::bytes::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Scope, Variables, expand};
use crate::receipt::{Check, Quotation, Value};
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

/// A failed check if a script was expected to fail, and `complaints` show that it did so before it
/// came to the program. Otherwise a missing script would pass for a refusal.
pub fn false_start(expected: Option<&Exit>, complaints: &[u8], scope: &Scope) -> Option<Check> {
    static FALSE_START: LazyLock<Regex> = LazyLock::new(|| {
        let shell = r"bash: (?:-c: )?line \d+: .*(?:command not found|unbound variable|syntax error|No such file or directory)";
        let interpreters = r"\S*python[\d.]*: (?:can't open file|No module named)|Error: Cannot find module '/|Can't open perl script|ruby: No such file|Could not open input file: |(?:da)?sh: \d+: (?:cannot|Can't) open";
        Regex::new(&format!("(?m)^(?:{shell}|{interpreters}).*"))
            .expect("the pattern is a valid constant")
    });
    let expected = expected?.expanded(&scope.variables);
    if !scope.rules.doubts_negative_checks() || ["0", "126", "127"].contains(&&*expected) {
        return None;
    }
    let said = Quotation::of(FALSE_START.find(complaints)?.as_bytes());
    let observed = format!("one of the script itself: {said}; if that is meant, check `stderr`");
    Some(Check::failed("exit", "a failure of the program", observed))
}

/// A failed check if `complaints` show that bash did not find one of the commands of `script`.
/// After `!`, in a condition or in `$( )`, the script would go on as if the command had said no.
pub fn missing_command(script: &str, complaints: &[u8], scope: &Scope) -> Option<Check> {
    let complaints = String::from_utf8_lossy(complaints);
    let mut names = complaints.lines().filter_map(|line| {
        let said = line.strip_prefix("bash: line ")?.split_once(": ")?.1;
        said.strip_suffix(": command not found")
    });
    let name = names.find(|name| script.contains(name) && scope.rules.doubts_negative_checks())?;
    Some(Check::failed(
        format!("the command `{name}`"),
        "to be found",
        Value::NotFound,
    ))
}

/// A failed check if `complaints` show that a `grep` of `script` did not find its file. The script
/// would take that for a file that lacks the text.
pub fn missing_file(script: &str, complaints: &[u8], scope: &Scope) -> Option<Check> {
    let searches = script.contains("grep ") && scope.rules.doubts_negative_checks();
    let complaints = String::from_utf8_lossy(complaints);
    let name = complaints.lines().filter(|_| searches).find_map(|line| {
        let said = line.strip_prefix("grep: ")?;
        said.strip_suffix(": No such file or directory")
    })?;
    let observed = "nothing; if that is meant, use `grep -s`";
    Some(Check::failed(name, "a file for grep to search", observed))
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
