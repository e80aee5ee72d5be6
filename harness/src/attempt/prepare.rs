//! Takes a sandbox through a canary's `env` and `setup` only, for a test in Rust to go on from.

use super::Bench;
use super::stage::{Halt, Stage};
use crate::canary::{Canary, Variables};
use crate::error::{Problem, Result};
use crate::sandbox::Sandbox;

/// The sandbox, and the variables that its later processes are to get.
pub fn prepare(bench: &Bench, canary: &Canary) -> Result<(Sandbox, Variables)> {
    let sandbox = bench.sandbox(canary.fixture.as_ref())?;
    let mut stage = Stage::new(sandbox, canary, &bench.env);
    stage.set_values(&Variables::new());
    match stage.perform_all(&canary.context.setup) {
        Ok(()) => Ok((stage.processes.sandbox, stage.added)),
        Err(Halt::Broken(problem)) => Err(problem),
        Err(Halt::Failed | Halt::TimedOut | Halt::Cancelled) => {
            let step = stage.records.pop().unwrap_or_default();
            let failed = step.checks.iter().filter(|check| !check.ok);
            let seen = String::from_iter(failed.map(|check| format!("{check}\n")));
            let message = format!("setup step `{}`: {seen}{}", step.name, step.stderr);
            let file = step.file.as_deref().unwrap_or(&canary.file);
            Err(Problem::new(message.trim_end()).at(file, step.line))
        }
    }
}
