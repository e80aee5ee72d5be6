//! What a scan says of each flag, subcommand, default and example.

use std::collections::HashSet;
use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use crate::doc::{Document, Span};
use crate::receipt::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Flag,
    Subcommand,
    Default,
    Example,
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Flag => "flag",
            Self::Subcommand => "subcommand",
            Self::Default => "default",
            Self::Example => "example",
        })
    }
}

/// The run that confirms a FAIL.
#[derive(Clone, Debug, Serialize)]
pub struct Proof {
    pub command: String,
    /// The part of its output that decides.
    pub printed: String,
    /// For an example, the output that the document shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<String>,
}

/// A status, with what it rests on.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: Status,
    pub reason: String,
    pub proof: Option<Proof>,
}

impl Outcome {
    pub fn pass(reason: impl Into<String>) -> Self {
        Self::new(Status::Pass, reason.into(), None)
    }

    pub fn not_run(reason: impl Into<String>) -> Self {
        Self::new(Status::NotRun, reason.into(), None)
    }

    pub fn fail(reason: String, command: &str, printed: &str) -> Self {
        let proof = Proof {
            command: command.to_owned(),
            printed: printed.trim_end().to_owned(),
            shown: None,
        };
        Self::new(Status::Fail, reason, Some(proof))
    }

    fn new(status: Status, reason: String, proof: Option<Proof>) -> Self {
        Self {
            status,
            reason,
            proof,
        }
    }

    /// Among the places that say one thing, the greatest decides.
    fn weight(&self) -> u8 {
        match self.status {
            Status::Fail => 2,
            Status::Pass => 1,
            _ => 0,
        }
    }
}

/// The outcome for one place in a document.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub subject: String,
    /// The subcommands under which a flag or default was looked for.
    pub path: Vec<String>,
    pub kind: Kind,
    pub item: String,
    pub span: Span,
    pub outcome: Outcome,
}

/// The outcome for one thing that a document says, however often it says it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub doc: String,
    /// That of the first span.
    pub line: usize,
    pub subject: String,
    pub path: Vec<String>,
    pub kind: Kind,
    pub item: String,
    /// The places that have this outcome.
    pub spans: Vec<Span>,
    pub outcome: Outcome,
}

impl Finding {
    /// As `scan --json` prints it. The reason of a FAIL stands alone, so it repeats the proof.
    pub fn to_json(&self) -> serde_json::Value {
        let mut reason = self.outcome.reason.clone();
        if let Some(proof) = self
            .outcome
            .proof
            .as_ref()
            .filter(|it| it.printed.len() < 400)
        {
            reason += &format!(". `{}` printed: {}", proof.command, proof.printed);
        }
        serde_json::json!({
            "doc": self.doc,
            "line": self.line,
            "kind": self.kind,
            "item": self.item,
            "status": self.outcome.status,
            "reason": reason,
            "subject": self.subject,
            "proof": self.outcome.proof,
        })
    }
}

/// One finding for each item of each command, in the order of the document.
pub fn merged(document: &Document, mut verdicts: Vec<Verdict>) -> Vec<Finding> {
    let decided = verdicts.iter().filter(|it| it.outcome.weight() > 0);
    let decided = HashSet::<_>::from_iter(decided.map(|it| (it.kind, it.item.clone())));
    verdicts.retain(|it| it.outcome.weight() > 0 || !decided.contains(&(it.kind, it.item.clone())));
    verdicts.sort_by_key(|it| (std::cmp::Reverse(it.outcome.weight()), it.span.start));

    let mut findings = IndexMap::new();
    for it in verdicts {
        let key = (
            it.subject.clone(),
            it.path.clone(),
            it.kind,
            it.item.clone(),
        );
        let status = it.outcome.status;
        let finding = findings.entry(key).or_insert_with(|| Finding {
            doc: document.name.clone(),
            line: document.line(it.span.start),
            subject: it.subject,
            path: it.path,
            kind: it.kind,
            item: it.item,
            spans: Vec::new(),
            outcome: it.outcome,
        });
        if finding.outcome.status == status && finding.spans.last() != Some(&it.span) {
            finding.spans.push(it.span);
        }
    }
    let mut findings = Vec::from_iter(findings.into_values());
    findings.sort_by_key(|it| it.spans[0].start);
    findings
}
