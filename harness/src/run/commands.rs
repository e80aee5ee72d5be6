//! Runs the commands whose output is a document, and those that tell a tool's version.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::attempt::RunEnvironment;
use crate::canary::Canary;
use crate::doc::MAX_BYTES;
use crate::error::{Problem, Result};
use crate::project::{Outputs, Project};
use crate::sandbox::{Ending, Event, Spawn};
use crate::step::{expand, variables_of};

const VERSIONS: &str = r#"echo "bash $BASH_VERSION"; git --version"#;

pub fn outputs(
    environment: &RunEnvironment,
    project: &Project,
    warnings: &mut Vec<Problem>,
) -> Result<Outputs> {
    let mut outputs = Outputs::new();
    for doc in project.commands() {
        let (ending, printed) = run(environment, &with_project_quoted(&doc.command))?;
        let said = String::from_utf8_lossy(&printed[..printed.len().min(200)]);
        let fault = |what: String| {
            let message = format!("the command of `{}` {what}", doc.name);
            Problem::new(message).at(project.source.name(), doc.line)
        };
        match ending {
            Ending::Exited(status) => match status.code() {
                Some(0) => {}
                // Many programs exit 1 or 2 after their help.
                Some(code @ 1..=125) => warnings.push(fault(format!("exited {code}"))),
                _ => return Err(fault(format!("did not run ({status}): {}", said.trim()))),
            },
            Ending::TimedOut | Ending::Cancelled => return Err(fault("did not end".to_owned())),
        }
        outputs.insert(doc.name.clone(), printed);
    }
    Ok(outputs)
}

/// The versions of the bash and git that canaries find. One that cannot be asked is left out.
pub fn tool_versions(environment: &RunEnvironment) -> BTreeMap<String, String> {
    // Without the subjects: one of them may be named git.
    let plain = RunEnvironment {
        path: Vec::new(),
        passed: Vec::new(),
        env: Vec::new(),
        ..*environment
    };
    let printed = run(&plain, VERSIONS).map_or_else(|_| Vec::new(), |(_, printed)| printed);
    let printed = String::from_utf8_lossy(&printed);
    let named = printed.lines().filter_map(|line| line.split_once(' '));
    (named.filter(|(tool, _)| ["bash", "git"].contains(tool)))
        .map(|(tool, rest)| (tool.into(), rest.trim_start_matches("version ").into()))
        .collect()
}

/// Runs a script in a sandbox, from the project's folder. It stops reading once the output is too
/// large for a document.
fn run(environment: &RunEnvironment, script: &str) -> Result<(Ending, Vec<u8>)> {
    let mut sandbox = environment.sandbox(None)?;
    let mut variables = variables_of(&sandbox);
    let mut spawn = Spawn::script(script)
        .dir(environment.project)
        .merge_output();
    for (name, value) in &environment.env {
        let value = expand(value, &variables);
        spawn = spawn.env(name, &value);
        variables.insert(name.clone(), value);
    }
    sandbox.spawn(&environment.path.iter().rfold(spawn, Spawn::path_first))?;
    let deadline = Instant::now() + Canary::DEFAULT_TIMEOUT;
    let mut printed = Vec::new();
    loop {
        let ending = match sandbox.next_event(deadline)? {
            Event::Output { bytes, .. } => {
                printed.extend(bytes);
                if printed.len() <= MAX_BYTES {
                    continue;
                }
                Ending::Exited(Default::default())
            }
            Event::Exited { status, .. } => Ending::Exited(status),
            Event::Changed => continue,
            Event::TimedOut => Ending::TimedOut,
            Event::Cancelled => Ending::Cancelled,
        };
        return Ok((ending, printed));
    }
}

/// Rewrites `$PROJECT` so that a path with spaces stays one word, both in quotes and outside them.
pub fn with_project_quoted(command: &str) -> String {
    let quoted = r#"${PROJECT+"$PROJECT"}"#.to_owned();
    expand(command, &[("PROJECT".to_owned(), quoted)].into())
}
