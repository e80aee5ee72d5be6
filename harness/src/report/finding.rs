//! Explains each failure of the gate once, for every format to show in its own way.

use std::fmt;

use super::code::Code;
use super::evidence::{Notes, shell_word};
use super::inert::{clip, line};
use super::{overview, words};
use crate::project::CONFIG_FILE;
use crate::receipt::{ClaimRecord, Deny, Failure, Gap, Location, Receipt, Span, Status};

const MESSAGE_WIDTH: usize = 400;
/// Past this, a failed check's values are left to the notes.
const HEADLINE_WIDTH: usize = 100;

/// What is wrong, where, and what to do. `message` and the notes are legible.
pub struct Finding<'a> {
    pub code: Code,
    pub id: Option<&'a str>,
    pub is_derived: bool,
    pub message: String,
    /// The document and its line.
    pub place: Option<(&'a str, usize)>,
    pub span: Option<Span>,
    /// Where the claim is written.
    pub declared: Option<&'a Location>,
    pub text: &'a str,
    /// What the document says now in place of `text`.
    pub reworded: Option<&'a str>,
    pub evidence: Notes,
    /// The next move.
    pub advice: Notes,
}

pub fn all(receipt: &Receipt) -> Vec<Finding<'_>> {
    let failures = receipt.failures().into_iter();
    failures.map(|found| Finding::of(receipt, found)).collect()
}

impl<'a> Finding<'a> {
    fn new(code: Code, message: &str) -> Self {
        Self {
            code,
            id: None,
            is_derived: false,
            message: clip(&line(message), MESSAGE_WIDTH),
            place: None,
            span: None,
            declared: None,
            text: "",
            reworded: None,
            evidence: Notes::default(),
            advice: Notes::default(),
        }
    }

    pub fn of(receipt: &Receipt, failure: Failure<'a>) -> Self {
        let mut finding = match failure {
            Failure::Claim(claim) => return Self::of_claim(receipt, claim),
            Failure::Unclaimed(loose) => Self {
                place: Some((&loose.doc, loose.line)),
                span: loose.spans.first().copied(),
                text: &loose.text,
                ..Self::new(Code::Status(Status::Unclaimed), &loose.reason)
            },
            Failure::Downgrade(lost) => Self {
                id: Some(&lost.id),
                place: Some((&lost.doc, lost.line)),
                text: &lost.text,
                ..Self::new(Code::Downgrade, &lost.reason)
            },
            Failure::RepositoryChanged(found) => {
                let message = "the project's own repository changed during the run";
                let mut finding = Self::new(Code::RepositoryChanged, message);
                finding.advice.add("changed", &found.changes.join("\n"));
                finding
            }
            Failure::Interrupted => {
                let message = "the run was stopped before it had judged every claim";
                return Self::new(Code::Interrupted, message);
            }
        };
        finding.advice.add("help", finding.code.remedy());
        finding
    }

    pub fn of_claim(receipt: &Receipt, claim: &'a ClaimRecord) -> Self {
        let nearest = claim.nearest.as_ref();
        let row = claim.rows.iter().find(|row| row.status == claim.status);
        let row = row.filter(|_| claim.rows.iter().any(|row| row.status != claim.status));
        let span = nearest.map(|nearest| nearest.span).or(row.and_then(|row| {
            let (start, end) = (row.spans.first()?.start, row.spans.last()?.end);
            Some(Span { start, end })
        }));
        let mut finding = Self {
            id: Some(&claim.id),
            is_derived: claim.derived,
            place: Some((&claim.doc, row.map_or(claim.line, |row| row.line))),
            span: span.or(claim.spans.first().copied()),
            declared: Some(&claim.declared).filter(|at| !at.file.is_empty()),
            text: &claim.text,
            reworded: nearest.map(|n| &*n.text).filter(|now| *now != claim.text),
            evidence: Notes::of_runs(claim),
            ..Self::new(Code::of(claim), &headline(claim))
        };
        if let Some(Location { file, line }) = finding.declared {
            finding.advice.add("claim", &format!("{file}:{line}"));
        }
        if receipt.fails_gate(claim) {
            finding.advice.add(
                "help",
                claim.help.as_deref().unwrap_or(help(receipt, claim)),
            );
        }
        if !claim.runs.is_empty() && !claim.derived {
            let seed = claim.runs.iter().find_map(|run| run.seed.as_ref());
            let seed = seed
                .map(|seed| format!(" --seed {seed}"))
                .unwrap_or_default();
            let reports = junit_reports(receipt, claim);
            let junit = String::from_iter(reports.map(|it| format!(" --junit {}", shell_word(it))));
            let rerun = format!("docanary verify {}{seed}{junit}", shell_word(&claim.id));
            finding.advice.add("rerun", &rerun);
        }
        finding
    }

    pub fn notes(&self) -> impl Iterator<Item = &(&'static str, String)> {
        self.evidence.0.iter().chain(&self.advice.0)
    }

    /// The claim's id and the reason, on one line.
    pub fn title(&self) -> String {
        match (self.id.map(line), &*self.message) {
            (Some(id), "") => id,
            // Its id would only repeat its place and text.
            (_, message) if self.is_derived => format!("scan: {message}"),
            (Some(id), message) => format!("{id}: {message}"),
            (None, message) => message.to_owned(),
        }
    }

    /// The file, from the repository's root, and the line at which a code host should show it.
    /// A command's output has no file, so its claims stand in for it.
    pub fn anchor(&self, receipt: &Receipt) -> (String, usize) {
        let is_file = |doc| receipt.document(doc).is_none_or(|d| d.command.is_none());
        let (file, at) = (self.place.filter(|(doc, _)| is_file(doc)))
            .or(self.declared.map(|at| (&*at.file, at.line)))
            .unwrap_or((CONFIG_FILE, 1));
        (in_repository(receipt, file), at.max(1))
    }
}

/// The finding as plain text, less its code and place, for which formats have fields.
impl fmt::Display for Finding<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.title())?;
        let text = line(self.text);
        match self.reworded.map(line) {
            Some(now) => write!(out, "\nchange: {}", words::marked(&text, &now, |_, r| r))?,
            None if text.is_empty() => {}
            None => write!(out, "\ntext: {text}")?,
        }
        self.notes().try_for_each(|(label, note)| {
            let indent = format!("\n{:1$}", "", label.len() + 2);
            write!(out, "\n{label}: {}", note.replace('\n', &indent))
        })
    }
}

/// The JUnit files that a claim's tests came from, or all of them if a test was in none.
fn junit_reports<'a>(
    receipt: &'a Receipt,
    claim: &'a ClaimRecord,
) -> impl Iterator<Item = &'a String> {
    let is_source = move |report: &&String| {
        let mut runs = claim.runs.iter();
        runs.any(|run| run.file.is_empty() || run.file == **report)
    };
    receipt.inputs.junit.keys().filter(is_source)
}

const NAME_THE_TEST: &str = "give `--junit` a report that has the test, and name a single test \
    as its runner shows it, such as `tests/test_a.py::TestLid::test_shuts`";

/// Whether the claim names a test that is in no report. Only such a run has no file.
fn lacks_a_test(claim: &ClaimRecord) -> bool {
    claim.runs.iter().any(|run| run.file.is_empty())
}

/// What to do about a claim's status, whether or not that fails the gate.
pub fn remedy(claim: &ClaimRecord) -> &str {
    let usual = match claim.gap {
        Some(Gap::Unmet) if lacks_a_test(claim) => NAME_THE_TEST,
        Some(Gap::Declared) => "once it can run here, bind it with `docanary new` and its id",
        Some(Gap::OtherSystem) => "verify it on a system that its canary's `os` names",
        Some(Gap::Optional) => "provide what it needs",
        Some(Gap::LeftOut) => "verify the whole project, or merge the receipts of all shards",
        Some(Gap::Interrupted) => Code::Interrupted.remedy(),
        Some(Gap::Unmet | Gap::Undecided) | None => Code::of(claim).remedy(),
    };
    claim.help.as_deref().unwrap_or(usual)
}

fn help(receipt: &Receipt, claim: &ClaimRecord) -> &'static str {
    match (claim.status, claim.gap) {
        (Status::NotRun, Some(Gap::LeftOut)) => "merge the receipts of all shards",
        (Status::NotRun, Some(Gap::Unmet)) if lacks_a_test(claim) => NAME_THE_TEST,
        (Status::NotRun, Some(Gap::Unmet)) if !receipt.policy.deny.contains(&Deny::NotRun) => {
            Code::of(claim).remedy()
        }
        (Status::NotRun, Some(Gap::Declared | Gap::OtherSystem | Gap::Unmet)) => {
            "this run denies `not-run`"
        }
        (Status::NotRun, Some(Gap::Optional)) => "this run denies `optional` or `not-run`",
        (Status::NotInspected, _) => "this run denies `not-inspected`",
        (Status::Known, _) => "this run denies `known`",
        (Status::Pass, _) => "this run denies `uncontrolled`",
        _ => "",
    }
}

/// A project's file as a path from the root of its repository.
fn in_repository(receipt: &Receipt, file: &str) -> String {
    let source = receipt.source.as_ref().filter(|_| !file.starts_with('/'));
    let whole = format!("{}{file}", source.map_or("", |source| &source.prefix));
    let mut parts = Vec::new();
    for part in whole.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// The claim's reason, less a failed check's values if they would make it long.
fn headline(claim: &ClaimRecord) -> String {
    let reason = overview::reason(claim);
    if claim.derived {
        return reason.to_owned();
    }
    let short = claim.runs.iter().find_map(|run| {
        let (step, check) = (run.failed_step()?, run.failed_check()?);
        let is_told = run.status == claim.status && reason.len() > HEADLINE_WIDTH;
        let short = format!("{}: {} is not as expected", step.title(), check.what);
        is_told.then(|| claim.naming_row(run, short))
    });
    short.unwrap_or_else(|| reason.to_owned())
}
