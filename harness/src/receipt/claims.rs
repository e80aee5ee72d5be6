//! What the receipt says of each claim and of text that no claim covers.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RunRecord;

/// The verdict on a claim. Among the results of runs, the worse one is the greater.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "UPPERCASE")]
pub enum Status {
    Pass,
    #[serde(rename = "NOT INSPECTED")]
    NotInspected,
    Known,
    #[serde(rename = "NOT RUN")]
    NotRun,
    Vacuous,
    Error,
    Fail,
    Stale,
    Unclaimed,
}

impl Status {
    pub const ALL: [Self; 9] = [
        Self::Pass,
        Self::NotInspected,
        Self::Known,
        Self::NotRun,
        Self::Vacuous,
        Self::Error,
        Self::Fail,
        Self::Stale,
        Self::Unclaimed,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::NotInspected => "NOT INSPECTED",
            Self::Known => "KNOWN",
            Self::NotRun => "NOT RUN",
            Self::Vacuous => "VACUOUS",
            Self::Error => "ERROR",
            Self::Fail => "FAIL",
            Self::Stale => "STALE",
            Self::Unclaimed => "UNCLAIMED",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.label())
    }
}

/// Why something is NOT RUN. The greater one is the harder to excuse.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    /// A scan could neither confirm nor refute a derived claim.
    Undecided,
    /// The claim says `not-run`.
    Declared,
    /// The canary's `os` excludes this system.
    OtherSystem,
    /// A program or boundary that it needs is missing, and the canary says `optional`.
    Optional,
    /// A program, boundary or test result that it needs is missing.
    Unmet,
    /// The run's ids or shard left it out.
    LeftOut,
    Interrupted,
}

/// Byte offsets in a document's `text`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl From<Range<usize>> for Span {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

/// A line of one of the project's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    pub file: String,
    pub line: usize,
}

/// One claim and its verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClaimRecord {
    pub id: String,
    pub status: Status,
    /// Whether a scan derived it from the document. Such a PASS does not say what a flag does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub derived: bool,
    pub doc: String,
    /// For a claim whose text is gone, the line of the nearest text, or else 1.
    pub line: usize,
    pub text: String,
    /// Why it is not PASS.
    #[serde(default)]
    pub reason: Option<String>,
    /// The next move, for a stale claim.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// Set on a PASS for which no control ran: why none did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uncontrolled: Option<String>,
    /// The flags and cells whose controls the claim waives, each with its reason.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub indifferent: BTreeMap<String, String>,
    /// The claim's `kind`, such as `absent`, where it gives one. For a derived claim, `flag`,
    /// `subcommand`, `default` or `example`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Where the claim is written.
    #[serde(default)]
    pub declared: Location,
    /// Every place where the document says it.
    #[serde(default)]
    pub spans: Vec<Span>,
    /// For a claim whose text is gone, the text that is most like it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Nearest>,
    /// For a table, the rows that the claim answers for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<RowRecord>,
    #[serde(default)]
    pub runs: Vec<RunRecord>,
}

impl ClaimRecord {
    /// Whether the claim itself says that nothing runs for it.
    pub fn is_declared_gap(&self) -> bool {
        self.status == Status::NotInspected || self.gap == Some(Gap::Declared)
    }

    /// The first row of the claim's table that this run was made for.
    pub fn row_of(&self, run: &RunRecord) -> Option<&RowRecord> {
        self.rows.iter().find(|row| row.asked_for(run))
    }

    /// What went wrong in a run, after the table's row that it was made for, if there is one.
    pub fn naming_row(&self, run: &RunRecord, reason: String) -> String {
        match self.row_of(run).filter(|_| run.status != Status::NotRun) {
            Some(row) => format!("row `{}`: {reason}", row.text),
            None => reason,
        }
    }
}

/// One row of a table, and the verdict of its own runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RowRecord {
    pub status: Status,
    pub line: usize,
    /// All of its cells, with ` | ` between them.
    pub text: String,
    /// One for each cell that is not empty.
    pub spans: Vec<Span>,
    /// Its mapped cells, as its runs' `values` name them.
    pub values: BTreeMap<String, String>,
}

impl RowRecord {
    /// Whether `run` was made with this row's cells.
    pub fn asked_for(&self, run: &RunRecord) -> bool {
        let is_given = |(name, value)| run.values.get(name) == Some(value);
        self.values.iter().all(is_given)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Nearest {
    pub text: String,
    pub span: Span,
}

/// Text that has to be accounted for and is not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Unclaimed {
    pub doc: String,
    pub line: usize,
    pub text: String,
    /// Which accounting rule asks for it.
    #[serde(default)]
    pub reason: String,
    #[serde(default)]
    pub spans: Vec<Span>,
    /// The id of the stale claim whose new wording this most likely is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rewords: Option<String>,
}

/// Text that is still in its document and is verified less than at the base revision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Downgrade {
    /// The claim's id at the base revision.
    pub id: String,
    pub doc: String,
    pub line: usize,
    pub text: String,
    pub reason: String,
}
