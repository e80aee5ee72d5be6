//! Explains each failure of the gate once, for every format to show in its own way.

use std::fmt;

use super::inert::{clip, legible, line};
use super::{overview, words};
use crate::project::CONFIG_FILE;
use crate::receipt::{
    ClaimRecord, ControlResult, Failure, Gap, Location, Receipt, RunRecord, Span, Status,
    StepRecord,
};

/// How many of a claim's runs are explained, and how much of each stream is shown.
const RUNS: usize = 3;
const LINES: usize = 30;
const LINE_WIDTH: usize = 400;

/// What is wrong, where, and what to do. `message` and `notes` are legible; the rest is as given.
#[derive(Default)]
pub struct Finding<'a> {
    /// A status, or the name of another kind of failure.
    pub code: &'static str,
    pub id: Option<&'a str>,
    pub message: String,
    /// The document and its line.
    pub place: Option<(&'a str, usize)>,
    pub span: Option<Span>,
    /// Where the claim is written.
    pub declared: Option<&'a Location>,
    pub text: &'a str,
    /// What the document says now in place of `text`.
    pub reworded: Option<&'a str>,
    pub notes: Vec<(&'static str, String)>,
}

pub fn all(receipt: &Receipt) -> Vec<Finding<'_>> {
    let failures = receipt.failures().into_iter();
    failures.map(|found| Finding::of(receipt, found)).collect()
}

impl<'a> Finding<'a> {
    pub fn of(receipt: &Receipt, failure: Failure<'a>) -> Self {
        match failure {
            Failure::Claim(claim) => Self::of_claim(receipt, claim),
            Failure::Unclaimed(loose) => Self {
                code: Status::Unclaimed.label(),
                message: line(&loose.reason),
                place: Some((&loose.doc, loose.line)),
                span: loose.spans.first().copied(),
                text: &loose.text,
                ..Self::default()
            }
            .with(
                "help",
                "add it to the document's claims or to its `prose`; see `docanary extract --write`",
            ),
            Failure::Downgrade(lost) => Self {
                code: "DOWNGRADE",
                id: Some(&lost.id),
                message: line(&lost.reason),
                place: Some((&lost.doc, lost.line)),
                text: &lost.text,
                ..Self::default()
            }
            .with("help", "restore the claim, or pass `--allow downgrade`"),
            Failure::RepositoryChanged(found) => Self {
                code: "REPOSITORY CHANGED",
                message: "the project's own repository changed during the run".into(),
                ..Self::default()
            }
            .with("changed", &found.changes.join("\n")),
            Failure::Interrupted => Self {
                code: "INTERRUPTED",
                message: "the run was stopped before it had judged every claim".into(),
                ..Self::default()
            },
        }
    }

    pub fn of_claim(receipt: &Receipt, claim: &'a ClaimRecord) -> Self {
        let nearest = claim.nearest.as_ref();
        let span = nearest.map(|nearest| nearest.span);
        let mut finding = Self {
            code: overview::label(claim),
            id: Some(&claim.id),
            message: clip(&line(overview::reason(claim)), LINE_WIDTH),
            place: Some((&claim.doc, claim.line)),
            span: span.or(claim.spans.first().copied()),
            declared: Some(&claim.declared).filter(|at| !at.file.is_empty()),
            text: &claim.text,
            reworded: nearest.map(|n| &*n.text).filter(|now| *now != claim.text),
            notes: Vec::new(),
        };
        if let Some(Location { file, line }) = finding.declared {
            finding.note("claim", &format!("{file}:{line}"));
        }
        let mut runs: Vec<_> = claim.runs.iter().collect();
        runs.retain(|run| run.status != Status::Pass);
        runs.sort_by_key(|run| std::cmp::Reverse(run.status));
        runs.iter().take(RUNS).for_each(|run| finding.explain(run));
        if let more @ 1.. = runs.len().saturating_sub(RUNS) {
            let more = overview::plural(more, "more run");
            finding.note("note", &format!("{more} did not pass; see the receipt"));
        }
        if receipt.fails_gate(claim) {
            finding.note("help", &advice(claim));
        }
        if !runs.is_empty() {
            let seed = runs.iter().find_map(|run| run.seed.as_ref());
            let seed = seed.map(|seed| format!(" --seed {seed}"));
            let rerun = format!("docanary verify {}", quoted(&claim.id));
            finding.note("rerun", &(rerun + &seed.unwrap_or_default()));
        }
        finding
    }

    /// The claim's id and the reason, on one line.
    pub fn title(&self) -> String {
        match (self.id.map(line), &*self.message) {
            (Some(id), "") => id,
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
        (overview::in_repository(receipt, file), at.max(1))
    }

    fn explain(&mut self, run: &RunRecord) {
        let values = run.values.iter();
        let values = values.map(|(name, value)| format!(" {name}={}", quoted(&line(value))));
        self.note("canary", &(run.canary.clone() + &String::from_iter(values)));
        let reason = line(run.reason.as_deref().unwrap_or_default());
        if !self.message.contains(&reason) {
            self.note("reason", run.reason.as_deref().unwrap_or_default());
        }
        if let Some(step) = run.failed_step() {
            self.explain_step(run, step);
        }
        for control in &run.controls {
            let label = match control.result {
                ControlResult::Caught => continue,
                ControlResult::Missed => "control missed",
                ControlResult::Error => "control broken",
            };
            self.note(label, &format!("{}\n{}", control.name, control.detail));
        }
        self.note("sandbox", run.kept.as_deref().unwrap_or_default());
    }

    fn explain_step(&mut self, run: &RunRecord, step: &StepRecord) {
        let file = step.file.as_ref().unwrap_or(&run.file);
        let label = if step.setup { "setup step" } else { "step" };
        self.note(label, &format!("{file}:{}: {}", step.line, step.name));
        let script = step.script.as_deref().unwrap_or_default();
        if !step.name.contains(script.trim()) {
            self.note("script", script);
        }
        let failed: Vec<_> = step.checks.iter().filter(|check| !check.ok).collect();
        for check in &failed {
            self.note("check", &check.what);
            self.note("expected", or_nothing(&check.expected));
            self.note("observed", or_nothing(&check.observed));
        }
        for (label, stream) in [("stdout", &step.stdout), ("stderr", &step.stderr)] {
            if !failed.iter().any(|c| c.observed.trim() == stream.trim()) {
                self.note(label, stream);
            }
        }
    }

    /// Adds a note, unless it has nothing to say.
    fn note(&mut self, label: &'static str, text: &str) {
        let text = abridged(legible(text).trim_end());
        if !text.is_empty() {
            self.notes.push((label, text));
        }
    }

    fn with(mut self, label: &'static str, text: &str) -> Self {
        self.note(label, text);
        self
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
        self.notes.iter().try_for_each(|(label, note)| {
            let indent = format!("\n{:1$}", "", label.len() + 2);
            write!(out, "\n{label}: {}", note.replace('\n', &indent))
        })
    }
}

fn advice(claim: &ClaimRecord) -> String {
    let advice = match (claim.status, claim.gap) {
        (Status::Stale, _) if claim.nearest.is_some() => {
            let id = quoted(&claim.id);
            return format!("if the canaries show the new wording too, run `docanary accept {id}`");
        }
        (Status::Vacuous, _) => "add a check that fails when the promise is broken",
        (Status::NotRun, Some(Gap::LeftOut)) => "merge the receipts of all shards",
        (Status::NotRun, Some(Gap::Unmet)) => "provide what it needs, or pass `--allow not-run`",
        (Status::NotRun, Some(Gap::Declared | Gap::OtherSystem)) => "this run denies `not-run`",
        (Status::NotInspected, _) => "this run denies `not-inspected`",
        (Status::Known, _) => "this run denies `known`",
        (Status::Pass, _) => "this run denies `uncontrolled`",
        _ => "",
    };
    advice.to_owned()
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| line(word), Into::into)
}

fn or_nothing(text: &str) -> &str {
    match text.trim() {
        "" => "(nothing)",
        _ => text,
    }
}

/// The first and last lines of a long text, since an error may stand at either end.
fn abridged(text: &str) -> String {
    let mut lines: Vec<_> = text.lines().map(|line| clip(line, LINE_WIDTH)).collect();
    if let cut @ 2.. = lines.len().saturating_sub(LINES) {
        let mark = format!("[{cut} lines cut; see the receipt]");
        lines.splice(LINES / 3..LINES / 3 + cut, [mark]);
    }
    lines.join("\n")
}
