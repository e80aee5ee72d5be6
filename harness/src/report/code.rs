//! The kinds of finding: each one's label, meaning and remedy.

use std::fmt;

use crate::receipt::{ClaimRecord, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    Status(Status),
    /// A PASS for which no control ran.
    Uncontrolled,
    Downgrade,
    RepositoryChanged,
    Interrupted,
}

impl Code {
    pub const PASS: Self = Self::Status(Status::Pass);

    pub fn of(claim: &ClaimRecord) -> Self {
        match (claim.status, &claim.uncontrolled) {
            (Status::Pass, Some(_)) => Self::Uncontrolled,
            (status, _) => Self::Status(status),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Status(status) => status.label(),
            Self::Uncontrolled => "PASS (uncontrolled)",
            Self::Downgrade => "DOWNGRADE",
            Self::RepositoryChanged => "REPOSITORY CHANGED",
            Self::Interrupted => "INTERRUPTED",
        }
    }

    /// The label as an identifier, such as `not-run`.
    pub fn slug(self) -> String {
        let words = self.label().to_lowercase();
        words.replace(' ', "-").replace(['(', ')'], "")
    }

    pub fn meaning(self) -> &'static str {
        use Status::*;
        match self {
            Self::Status(Pass) => "Every canary passed, and failed under each control that ran.",
            Self::Status(Known) => "The program does not do this, and the claim admits it.",
            Self::Status(NotRun) => "A canary exists or is planned, but did not execute.",
            Self::Status(NotInspected) => "Nothing looks at it.",
            Self::Status(Vacuous) => "The canary passes under a control too, so it shows nothing.",
            Self::Status(Error) => "A fixture or setup step failed, so there is no verdict.",
            Self::Status(Fail) => "The program does not do what the document says.",
            Self::Status(Stale) => "The claim no longer fits its document or its canary.",
            Self::Status(Unclaimed) => "The text has to be accounted for, and is not.",
            Self::Uncontrolled => "Every canary passed, but nothing showed that one can fail.",
            Self::Downgrade => "The text is verified less than at the base revision.",
            Self::RepositoryChanged => "The project's own repository changed during the run.",
            Self::Interrupted => "The run was stopped before it had judged every claim.",
        }
    }

    /// What to do about any finding of this kind. One finding may know better.
    pub fn remedy(self) -> &'static str {
        use Status::*;
        match self {
            Self::Status(Pass) => "nothing, as long as the canary is about this sentence",
            Self::Status(Fail) => "correct the program or the document",
            Self::Status(Known) => "correct the program or the document, and remove `known`",
            Self::Status(NotRun) => "provide what it needs, or pass `--allow not-run`",
            Self::Status(NotInspected) => "give the claim a canary, with `docanary new` and its id",
            Self::Status(Vacuous) => {
                "check something that only the promised behaviour brings about"
            }
            Self::Status(Error) => "correct the fixture, the setup step or the control",
            Self::Status(Stale) => "restore the text, or bring the claim up to date",
            Self::Status(Unclaimed) => {
                "give it a claim or list it under `prose`, as `docanary extract --write --beside` does"
            }
            Self::Uncontrolled => "bind it to a canary that has a subject or a control",
            Self::Downgrade => "undo the change, or pass `--allow downgrade`",
            Self::RepositoryChanged => "run again while nothing else works in the repository",
            Self::Interrupted => "run again",
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.label())
    }
}
