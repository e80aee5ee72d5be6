//! What the page shows of one claim or one piece of unclaimed text.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use similar::ChangeTag;

use crate::digest::sha256;
use crate::receipt::{
    ClaimRecord, Failure, Gap, Receipt, RowRecord, RunRecord, Span, Status, Unclaimed,
};
use crate::report::code::Code;
use crate::report::finding::{self, Finding};
use crate::report::inert::line;
use crate::report::words;

/// A row of the list, a panel of evidence, and the marks in a document that lead to it.
#[derive(Serialize)]
pub struct Entry<'a> {
    /// The id of its panel in the page.
    pub anchor: String,
    pub status: Status,
    /// What the filters and colours go by.
    pub class: String,
    pub label: String,
    pub meaning: &'static str,
    pub fails: bool,
    pub doc: &'a str,
    line: usize,
    text: &'a str,
    reason: String,
    pub claim: Option<&'a ClaimRecord>,
    /// Runs of words, each with its element: `span`, `del` or `ins`.
    change: Vec<(&'static str, String)>,
    /// What to do about its status.
    remedy: &'a str,
    advice: Vec<(&'static str, String)>,
    /// The worst first.
    runs: Vec<Run<'a>>,
    pub rows: Vec<Row<'a>>,
    #[serde(skip)]
    pub spans: Vec<Span>,
}

#[derive(Serialize)]
struct Run<'a> {
    record: &'a RunRecord,
    /// The text of the table's row that it ran for.
    row: Option<&'a str>,
}

/// A row of a table claim, which has a verdict of its own.
#[derive(Serialize)]
pub struct Row<'a> {
    pub record: &'a RowRecord,
    pub class: String,
    pub label: &'static str,
}

/// The receipt's claims, and then its unclaimed text.
pub fn all(receipt: &Receipt) -> Vec<Entry<'_>> {
    let claims = receipt.claims.iter().map(|it| Entry::of_claim(receipt, it));
    // A link names the text by its digest, so that it never opens another text in a later report.
    let mut seen = HashMap::new();
    let texts = receipt.unclaimed_findings().map(|text| {
        let nth = seen.entry((&text.doc, &text.text)).or_insert(0);
        *nth += 1;
        let digest = sha256(format!("{}\n{}\n{nth}", text.doc, text.text));
        Entry::of_unclaimed(receipt, format!("unclaimed-{digest:.10}"), text)
    });
    claims.chain(texts).collect()
}

impl<'a> Entry<'a> {
    fn of_claim(receipt: &Receipt, claim: &'a ClaimRecord) -> Self {
        let finding = Finding::of_claim(receipt, claim);
        let changes = finding.reworded.map(|now| words::changes(&claim.text, now));
        let change = changes.into_iter().flatten().map(|(tag, words)| match tag {
            ChangeTag::Equal => ("span", words),
            ChangeTag::Delete => ("del", words),
            ChangeTag::Insert => ("ins", words),
        });
        let run = |record| Run {
            record,
            row: claim.row_of(record).map(|row| &*row.text),
        };
        let mut runs = Vec::from_iter(claim.runs.iter().map(run));
        runs.sort_by_key(|run| Reverse(run.record.status));
        let row = |record: &'a RowRecord| {
            let code = match record.status == claim.status {
                true => finding.code,
                false => Code::Status(record.status),
            };
            Row {
                record,
                class: code.slug(),
                label: code.label(),
            }
        };
        let nearest = claim.nearest.as_ref();
        let entry = Self {
            anchor: format!("claim-{}", line(&claim.id).replace(' ', "_")),
            fails: receipt.fails_gate(claim),
            claim: Some(claim),
            change: change.collect(),
            runs,
            rows: claim.rows.iter().map(row).collect(),
            spans: nearest.map_or_else(|| claim.spans.clone(), |near| vec![near.span]),
            ..Self::of(claim.status, finding::remedy(claim), finding)
        };
        if claim.derived {
            entry.derived(claim)
        } else {
            entry
        }
    }

    /// A scan's check has labels and filters of its own, so that it never passes for a bound claim.
    fn derived(self, claim: &'a ClaimRecord) -> Self {
        let (meaning, remedy) = match (claim.status, claim.gap) {
            (Status::Pass, _) => (
                "A scan found this as the document gives it. That a flag exists does not show what it does.",
                "nothing; to verify what it does, bind its sentence to a canary",
            ),
            (Status::NotRun, Some(Gap::Undecided)) => (
                "A scan could neither confirm nor refute this.",
                "nothing; to have it verified, bind its sentence to a canary",
            ),
            (Status::Fail, _) => (
                "A scan asked the program, and its answer contradicts the document.",
                "correct the program or the document, or list a false alarm under `ignore` in `scan`",
            ),
            _ => (self.meaning, self.remedy),
        };
        Self {
            class: format!("scan-{}", self.class),
            label: format!("scan {}", self.label),
            meaning,
            remedy,
            ..self
        }
    }

    fn of_unclaimed(receipt: &Receipt, anchor: String, text: &'a Unclaimed) -> Self {
        let finding = Finding::of(receipt, Failure::Unclaimed(text));
        Self {
            anchor,
            spans: text.spans.clone(),
            ..Self::of(Status::Unclaimed, finding.code.remedy(), finding)
        }
    }

    fn of(status: Status, remedy: &'a str, finding: Finding<'a>) -> Self {
        let (doc, line) = finding.place.unwrap_or_default();
        let mut advice = finding.advice.0;
        advice.retain(|(_, text)| text != remedy);
        Self {
            anchor: String::new(),
            status,
            class: finding.code.slug(),
            label: finding.code.label().to_owned(),
            meaning: finding.code.meaning(),
            fails: true,
            doc,
            line,
            text: finding.text,
            reason: finding.message,
            claim: None,
            change: Vec::new(),
            remedy,
            advice,
            runs: Vec::new(),
            rows: Vec::new(),
            spans: Vec::new(),
        }
    }
}
