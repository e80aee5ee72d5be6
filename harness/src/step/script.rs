//! Validates the scripts of `run`, `start` and `race`.

use super::values::Needles;
use crate::error::Result;
use crate::shell::{self, ShellLint};
use crate::yaml::Cursor;

/// Refuses or warns of what would let a failure in the step's `run` go unnoticed.
pub fn validate(step: &Cursor, scripts: &Needles) -> Result<()> {
    let run = step.get("run");
    for (index, script) in scripts.iter().enumerate() {
        let at = if run.is_list() {
            run.get(index)
        } else {
            run.clone()
        };
        if script.trim().is_empty() {
            return Err(at.problem("this script is empty"));
        }
        if at.written().contains('\n') && !at.written().starts_with(['|', '>', '"', '\'', '&']) {
            let problem = at.problem("YAML joins the lines of this script into one command");
            at.warn(problem.help("put `|` before them to keep the lines, or `>` to join them"));
        }
        for (line, lint) in shell::lints(script) {
            // Only in a literal block do a script's lines follow the file's.
            let mut place = at.place();
            if at.written().starts_with('|') {
                place.line += line + 1;
            }
            let (message, help) = lint.explain();
            let problem = place.problem(message).help(help);
            match lint {
                ShellLint::Negated => return Err(problem),
                _ => at.warn(problem),
            }
        }
    }
    Ok(())
}

/// Like [`validate`], for a step that takes exactly one script.
pub fn validate_one(step: &Cursor, scripts: &Needles) -> Result<()> {
    if scripts.len() != 1 {
        return Err(step.problem("this step needs `run` with one script"));
    }
    validate(step, scripts)
}
