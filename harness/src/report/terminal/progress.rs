//! A line for each verdict as it comes and, at a terminal, a bar with what is running.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use log::{Level, log_enabled};

use super::{GAP, GOOD, labelled, style};
use crate::receipt::{ClaimRecord, Status};
use crate::report::inert::{clip, line};
use crate::report::overview;
use crate::run::Event;

const BAR: &str = "{prefix:>13.cyan.bold} [{bar:24}] {pos}/{len} {elapsed} {wide_msg}";

/// Listens to a run. The bar goes when the last canary ends, or when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    running: Vec<String>,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            bar: ProgressBar::hidden(),
            running: Vec::new(),
        }
    }

    pub fn on(&mut self, event: &Event) {
        match *event {
            Event::Building { subject } => self.line(GOOD, "Building", subject),
            Event::Planned { runs: 0, .. } => {}
            Event::Planned { claims, runs } => {
                let plan = [(claims, "claim"), (runs, "canary run")];
                let [claims, planned] = plan.map(|(count, noun)| overview::plural(count, noun));
                self.line(GOOD, "Verifying", &format!("{claims} with {planned}"));
                self.bar = bar(runs);
            }
            Event::RunStarted { canary } => {
                self.running.push(line(canary));
                self.bar.set_message(self.running.join(", "));
            }
            Event::RunFinished { canary } => {
                let canary = line(canary);
                if let Some(at) = self.running.iter().position(|name| *name == canary) {
                    self.running.remove(at);
                }
                self.bar.set_message(self.running.join(", "));
                self.bar.inc(1);
                if Some(self.bar.position()) == self.bar.length() {
                    self.bar.finish_and_clear();
                }
            }
            Event::Scanning { documents } => {
                self.line(GOOD, "Scanning", &overview::plural(documents, "document"))
            }
            Event::Judged(claim) => self.judged(claim),
        }
    }

    fn judged(&self, claim: &ClaimRecord) {
        // These are the same in every run, so the summary only counts them.
        if claim.is_declared_gap() {
            return;
        }
        let (id, reason) = (&claim.id, clip(overview::reason(claim), 200));
        let (style, text) = match claim.status {
            Status::Pass if claim.uncontrolled.is_some() => {
                (GAP, format!("{id} (uncontrolled: {reason})"))
            }
            Status::NotRun | Status::Known => (GAP, format!("{id} ({reason})")),
            // What fails is explained in full after the run.
            status => (style(status), id.clone()),
        };
        self.line(style, claim.status.label(), &text);
    }

    fn line(&self, style: anstyle::Style, label: &str, text: &str) {
        self.bar.suspend(|| labelled(style, label, text));
    }
}

/// A bar is shown only at a terminal, and not in CI, where a log may pose as one,
/// nor under `--verbose`, whose lines would break it.
pub(super) fn is_wanted(bar: &ProgressBar) -> bool {
    !(bar.is_hidden() || std::env::var_os("CI").is_some() || log_enabled!(Level::Info))
}

fn bar(runs: usize) -> ProgressBar {
    let bar = ProgressBar::new(runs as u64);
    if !is_wanted(&bar) {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(BAR).expect("the template is valid");
    let bar = bar
        .with_style(style.progress_chars("=> "))
        .with_prefix("Running")
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
