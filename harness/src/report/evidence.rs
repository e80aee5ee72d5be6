//! What a claim's failed runs saw, as labelled notes with nothing said twice.

use std::cmp::Reverse;

use super::inert::{clip, legible, line};
use super::overview;
use crate::receipt::{Check, ClaimRecord, ControlResult, RunRecord, Status, StepRecord, Value};

/// How many of a claim's runs are explained, and how much of each stream is shown.
const RUNS: usize = 3;
const LINES: usize = 30;
const LINE_WIDTH: usize = 400;
/// A quoted value that is longer than this is easier to read as lines.
const QUOTED_WIDTH: usize = 60;

const MISSING_PROGRAM: &str = "a program under test belongs in docanary.yaml's `subjects`, and \
    any other in the canary's `needs`";

/// Labels with legible text of a bounded size.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Notes(pub Vec<(&'static str, String)>);

impl Notes {
    /// Adds a note, unless it has nothing to say.
    pub fn add(&mut self, label: &'static str, text: &str) {
        let text = abridged(legible(text).trim_start_matches('\n').trim_end());
        if !text.is_empty() {
            self.0.push((label, text));
        }
    }

    pub fn of_runs(claim: &ClaimRecord) -> Self {
        let mut notes = Self::default();
        if claim.derived {
            let steps = claim.runs.iter().flat_map(|run| &run.steps);
            steps.for_each(|step| notes.add_proof(step));
            return notes;
        }
        let mut runs: Vec<_> = claim.runs.iter().collect();
        runs.retain(|run| run.status != Status::Pass);
        runs.sort_by_key(|run| Reverse(run.status));
        for run in runs.iter().take(RUNS) {
            notes.add_run(run, overview::reason(claim));
        }
        if let more @ 1.. = runs.len().saturating_sub(RUNS) {
            let more = overview::plural(more, "more run");
            notes.add("note", &format!("{more} did not pass; see the receipt"));
        }
        notes
    }

    /// The run by which a scan confirmed a finding.
    fn add_proof(&mut self, step: &StepRecord) {
        self.add("ran", &step.name);
        self.add("printed", &step.stdout);
        for check in &step.checks {
            if let Value::Text(shown) = &check.expected {
                self.add("shown", &shown.text);
            }
        }
    }

    /// `told` is the claim's reason, which the reader has seen.
    fn add_run(&mut self, run: &RunRecord, told: &str) {
        let values = run.values.iter();
        let values = values.map(|(name, value)| format!(" {name}={}", shell_word(&line(value))));
        self.add("canary", &(run.canary.clone() + &String::from_iter(values)));
        if let Some(step) = run.failed_step() {
            self.add_step(run, step);
        }
        let mut checks = run.steps.iter().flat_map(|step| &step.checks);
        let reason = run.reason.as_deref().unwrap_or_default();
        if checks.all(|check| check.ok) && !told.contains(reason) {
            self.add("reason", reason);
        }
        for control in &run.controls {
            let label = match control.result {
                ControlResult::Caught | ControlResult::Waived => continue,
                ControlResult::Missed => "control missed",
                ControlResult::Error => "control broken",
            };
            let detail = Some(&*control.detail).filter(|detail| !told.contains(detail));
            self.add(
                label,
                &format!("{}\n{}", control.name, detail.unwrap_or_default()),
            );
        }
        self.add("sandbox", run.kept.as_deref().unwrap_or_default());
    }

    fn add_step(&mut self, run: &RunRecord, step: &StepRecord) {
        let file = step.file.as_ref().unwrap_or(&run.file);
        let label = if step.setup { "setup step" } else { "step" };
        self.add(label, &format!("{file}:{}: {}", step.line, step.name));
        let script = step.script.as_deref().unwrap_or_default();
        if !step.name.contains(script.trim()) {
            self.add("script", script);
        }
        let streams = [("stdout", &step.stdout), ("stderr", &step.stderr)];
        let mut streams = Vec::from(streams);
        for check in step.checks.iter().filter(|check| !check.ok) {
            self.add("check", &check.what);
            self.add("expected", &unfolded(&check.expected));
            let observed = match &check.observed {
                Value::Text(seen) if is_printable(&seen.text) => &seen.text,
                _ => "",
            };
            let is_whole = |text: &String| !text.is_empty() && *text == observed;
            let begins = |text: &String| !observed.is_empty() && text.starts_with(observed);
            match streams.iter().find(|(_, text)| begins(text)) {
                Some((name, _)) if check.observed.to_string().len() > QUOTED_WIDTH => {
                    self.add("observed", &format!("the {name} below"));
                }
                _ => {
                    self.add("observed", &unfolded(&check.observed));
                    streams.retain(|(name, text)| !(is_whole(text) && check.what == *name));
                }
            }
        }
        for (label, text) in streams {
            self.add(label, text);
        }
        if step.checks.iter().any(Check::could_not_run) {
            self.add("help", MISSING_PROGRAM);
        }
    }
}

/// A check's value, with a long quotation of several lines shown as those lines.
pub fn unfolded(value: &Value) -> String {
    let shown = value.to_string();
    let (verb, quoted) = match value {
        Value::Text(quoted) => ("", quoted),
        Value::Has(quoted) => ("has", quoted),
        Value::Lacks(quoted) => ("lacks", quoted),
        _ if shown.trim().is_empty() => return "(nothing)".to_owned(),
        _ => return shown,
    };
    let text = &quoted.text;
    if shown.len() > QUOTED_WIDTH && text.trim().contains('\n') && is_printable(text) {
        return format!("{verb}\n{text}{}", if quoted.is_cut { "…" } else { "" });
    }
    shown
}

/// Whether text can be shown without escapes. An invisible character is better left escaped.
fn is_printable(text: &str) -> bool {
    let is_plain = |c: char| "\n\t\"'\\".contains(c) || c.escape_debug().len() == 1;
    text.chars().all(is_plain)
}

pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| line(word), Into::into)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::receipt::Quotation;

    #[test]
    fn a_long_quotation_becomes_lines_and_a_short_one_stays() {
        let row = "one of several rows that a program printed";
        let (text, is_cut) = (format!("{row}\n{row}"), true);
        let long = Value::Has(Quotation { text, is_cut });
        assert_eq!(unfolded(&long), format!("has\n{row}\n{row}…"));
        assert_eq!(unfolded(&Quotation::of("a\nb").into()), r#""a\nb""#);
    }

    #[test]
    fn long_output_keeps_both_ends_and_marks_the_cut() {
        let shown = abridged(&String::from_iter((1..=100).map(|n| format!("{n}\n"))));
        assert!(shown.starts_with("1\n") && shown.ends_with("\n100"));
        assert!(shown.contains("10\n[70 lines cut; see the receipt]\n81"));
    }
}
