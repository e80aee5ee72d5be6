//! What a test case's attributes and child elements say of its result.
//!
//! JUnit XML has no standard, so a mark that is not known here is never taken for a pass.

use crate::receipt::{Gap, RunRecord, Status};

const UNCONTROLLED: &str = "it is one of the project's own tests, which docanary cannot rerun";

/// From best to worst. Each but a pass holds what the file said of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TestResult {
    Passed,
    /// Not known to be a pass, and why.
    Doubtful(String),
    Skipped(String),
    Retried(String),
    Failed(String),
}

impl TestResult {
    /// What an attribute of `<testcase>` says. GoogleTest and CTest may mark a case by that alone.
    pub fn of_attribute(key: &str, value: &str) -> Self {
        let word = value.trim().to_ascii_lowercase();
        let none = String::new;
        match (key, &*word) {
            ("status" | "result" | "outcome", word) => match word {
                "" | "run" | "completed" | "pass" | "passed" | "success" | "successful"
                | "succeeded" | "ok" => Self::Passed,
                "fail" | "failed" | "failure" | "error" => Self::Failed(none()),
                "flaky" | "rerun" | "retried" => Self::Retried(none()),
                "notrun" | "disabled" | "skipped" | "suppressed" => Self::Skipped(none()),
                _ => Self::Doubtful(format!(
                    "has the {key} `{value}`, which is not known to be a pass"
                )),
            },
            (_, "" | "0" | "false") => Self::Passed,
            ("failure" | "failures" | "error" | "errors", _) => Self::Failed(none()),
            ("flaky" | "retry" | "retries" | "reruns", _) => Self::Retried(none()),
            ("skipped" | "ignored" | "disabled" | "incomplete", _) => Self::Skipped(none()),
            _ => Self::Passed,
        }
    }

    /// What a `<property>` of a case says. Tests record their own data there, so only a count of
    /// retries is read.
    pub fn of_property(name: &str, value: &str) -> Self {
        match name {
            "flaky" | "retries" | "reruns" => Self::of_attribute(name, value),
            _ => Self::Passed,
        }
    }

    /// What a child of `<testcase>` says. `message` is the first line of its message or text.
    pub fn of_element(tag: &str, message: String) -> Self {
        match tag {
            "system-out" | "system-err" | "properties" | "property" | "attachments"
            | "attachment" => Self::Passed,
            "failure" | "error" => Self::Failed(message),
            "flakyFailure" | "flakyError" | "rerunFailure" | "rerunError" | "rerun" => {
                Self::Retried(message)
            }
            "skipped" => Self::Skipped(message),
            _ => Self::Doubtful(format!("has a <{tag}>, which is not known to be a pass")),
        }
    }

    /// Keeps the worse of the two and, of equals, the first that has a message.
    pub fn worsen(&mut self, other: Self) {
        let is_same_kind = std::mem::discriminant(self) == std::mem::discriminant(&other);
        if other > *self && !(is_same_kind && self.has_message()) {
            *self = other;
        }
    }

    fn has_message(&self) -> bool {
        match self {
            Self::Passed => false,
            Self::Doubtful(it) | Self::Skipped(it) | Self::Retried(it) | Self::Failed(it) => {
                !it.is_empty()
            }
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Passed => Status::Pass,
            Self::Doubtful(_) | Self::Skipped(_) => Status::NotRun,
            // Of a canary's runs the worst wins, and so it does of a test's attempts.
            Self::Retried(_) | Self::Failed(_) => Status::Fail,
        }
    }

    /// The run of the case called `case` in `file`, which a claim names as `wanted`.
    pub fn record(&self, wanted: &str, case: &str, file: &str) -> RunRecord {
        let mut run = RunRecord::new(wanted, file, self.status());
        let (what, message) = match self {
            Self::Passed => {
                run.uncontrolled = Some(UNCONTROLLED.to_owned());
                return run;
            }
            Self::Doubtful(why) => (&**why, ""),
            Self::Skipped(message) => ("was skipped", &**message),
            Self::Retried(message) => ("passed only on a retry", &**message),
            Self::Failed(message) => ("failed", &**message),
        };
        let name = if wanted.contains(case) { wanted } else { case };
        let colon = if message.is_empty() { "" } else { ": " };
        run.reason = Some(format!("test `{name}` {what}{colon}{message}"));
        run.gap = (run.status == Status::NotRun).then_some(Gap::Unmet);
        run
    }
}
