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
        lint(&at, script)?;
    }
    Ok(())
}

/// The same for one script, which is written at `at`.
pub fn lint(at: &Cursor, script: &str) -> Result<()> {
    if script.trim().is_empty() {
        return Err(at.problem("this script is empty"));
    }
    if joins_lines(at.written()) {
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
    Ok(())
}

/// Whether YAML makes one line of two commands, in a script that is written like this.
fn joins_lines(written: &str) -> bool {
    if !written.starts_with(['"', '\'']) {
        return written.contains('\n') && !written.starts_with(['|', '>', '&']);
    }
    // In quotes, a blank line or a `\n` keeps the lines apart.
    let goes_on = |line: &str| {
        line.ends_with([';', '|', '&', '\\', '{', '('])
            || line.ends_with("\\n")
            || matches!(line.rsplit(' ').next(), Some("" | "then" | "else" | "do"))
    };
    let lines = Vec::from_iter(written[1..written.len() - 1].lines().map(str::trim));
    let begins_command = |line: &str| !line.is_empty() && !line.starts_with(['-', '|', '&', '>']);
    lines
        .windows(2)
        .any(|pair| !goes_on(pair[0]) && begins_command(pair[1]))
}

/// Like [`validate`], for a step that takes exactly one script.
pub fn validate_one(step: &Cursor, scripts: &Needles) -> Result<()> {
    if scripts.len() != 1 {
        return Err(step.problem("this step needs `run` with one script"));
    }
    validate(step, scripts)
}
