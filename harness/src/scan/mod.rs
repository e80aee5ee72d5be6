//! Checks what documents say about a command line by asking the program, with no claims.
//!
//! [`reading`] finds what a document says and runs nothing. [`program`] asks a program and knows
//! no document. [`judge`] and [`example`] put the two together. A FAIL has to be confirmed by a
//! run, and whatever is in doubt is NOT RUN with the reason.

mod defaults;
mod example;
mod finding;
mod flag;
mod help;
mod judge;
mod parallel;
mod program;
mod reading;
mod runner;
#[cfg(test)]
mod tests;
mod wording;

pub use self::finding::{Finding, Kind};
use self::judge::Judge;
use self::program::Program;
use self::reading::Reading;
use self::runner::Runner;
use crate::attempt::RunEnvironment;
use crate::doc::Document;
use crate::error::Result;

/// What one scan found.
#[derive(Debug, Default)]
pub struct Scan {
    /// In the order of the documents and their lines.
    pub findings: Vec<Finding>,
    /// Why the system allowed no more than reading the help, if that is so.
    pub left_out: Option<String>,
}

/// Scans `documents` for what they say of `subjects`, which `environment` has on its `PATH`.
/// `on_run` is told of each command as it starts, on any of `jobs` threads.
pub fn scan(
    environment: &RunEnvironment,
    documents: &[&Document],
    subjects: &[String],
    jobs: usize,
    on_run: &(dyn Fn(&str) + Sync),
) -> Result<Scan> {
    let runner = Runner::new(environment, jobs, on_run);
    let programs = Vec::from_iter(subjects.iter().map(|name| Program::new(name, &runner)));
    let readings = parallel::map(documents, jobs, |it| Reading::of(it, subjects));
    let documented = readings.iter().flat_map(Reading::flags).collect();
    let judged = parallel::map(&readings, jobs, |reading| {
        let mut verdicts = Judge::new(reading, &programs, &documented, jobs).verdicts();
        verdicts.extend(example::verdicts(reading, &programs, &runner));
        finding::merged(reading.document, verdicts)
    });
    let left_out = runner.unconfined();
    drop(programs);
    runner.finish()?;
    Ok(Scan {
        findings: judged.into_iter().flatten().collect(),
        left_out,
    })
}
