//! What `docanary scan` shows: the probe that is running, each FAIL with its proof, and the counts.

use std::io;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{diagnostic, paint, progress, style};
use crate::doc::Document;
use crate::receipt::{DocumentRecord, Receipt, Status};
use crate::report::inert::{clip, line};
use crate::report::overview::plural;
use crate::run;
use crate::scan::Finding;

const SPINNER: &str = "{prefix:>13.cyan.bold} {pos} runs {elapsed} {wide_msg}";

/// Shows the latest command at a terminal, until it is dropped.
pub struct Spinner(ProgressBar);

impl Spinner {
    pub fn new() -> Self {
        let bar = ProgressBar::no_length();
        if !progress::is_wanted(&bar) {
            return Self(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template(SPINNER).expect("the template is valid");
        Self(
            bar.with_style(style)
                .with_prefix("Scanning")
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn running(&self, command: &str) {
        self.0.inc(1);
        self.0.set_message(line(command));
    }
}

/// With `all`, every check gets a line. `unread` names documents that were left out.
pub fn show(
    findings: &[Finding],
    documents: &[&Document],
    subjects: &[&str],
    unread: &[String],
    all: bool,
    took: Duration,
) {
    let mut text = String::new();
    for it in findings
        .iter()
        .filter(|it| all && it.outcome.status != Status::Fail)
    {
        let status = it.outcome.status;
        let told = format!(
            "{}:{}: {} {}: {}",
            it.doc,
            it.line,
            it.kind,
            clip(&it.item, 60),
            it.outcome.reason
        );
        text += &format!(
            "{} {}\n",
            paint(style(status), &format!("{status:>13}")),
            line(&told)
        );
    }
    text += &diagnostic::failures(&receipt_of(findings, documents));

    let count = |status| {
        findings
            .iter()
            .filter(|it| it.outcome.status == status)
            .count()
    };
    let statuses = Status::ALL.into_iter().filter(|it| count(*it) > 0);
    let counts =
        Vec::from_iter(statuses.map(|it| paint(style(it), &format!("{} {it}", count(it)))));
    text += &format!(
        "{} of {} in {} in {:.1}s: {}\n",
        plural(findings.len(), "check"),
        line(&subjects.join(", ")),
        plural(documents.len(), "document"),
        took.as_secs_f32(),
        counts.join(", ")
    );
    if count(Status::NotRun) > 0 && !all {
        text += "`--all` gives the reason for each NOT RUN.\n";
    }
    if let Some(first) = unread.first() {
        let others = plural(unread.len(), "other document");
        text += &line(&format!(
            "Left out {others}, such as {first}. Name files or folders to scan them."
        ));
        text += "\n";
    }
    super::show(io::stdout(), &text);
}

/// The failures as a receipt, so that they are drawn as `verify` draws them.
fn receipt_of(findings: &[Finding], documents: &[&Document]) -> Receipt {
    let mut claims = run::claims_of(findings);
    claims.retain(|it| it.status == Status::Fail);
    let record = |it: &&Document| DocumentRecord {
        name: it.name.clone(),
        command: None,
        format: Some(it.format),
        strict: false,
        text: it.source.clone(),
    };
    Receipt {
        claims,
        documents: documents.iter().map(record).collect(),
        ..Receipt::default()
    }
}
