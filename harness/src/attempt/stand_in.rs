//! What a control changes: programs that stand in for the real ones, or a value.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Context, Problem};
use crate::sandbox::{Body, Entry, Spawn};
use crate::step::{Halt, Performed, StepContext, Variables};

/// Under the sandbox's root, where a stand-in can leave word of what became of it.
const FOLDER: &str = ".docanary";

const DO_NOTHING: &str = "#!/bin/sh\nexit 0\n";

/// All on one line, so that bash's line numbers are the script's own but for the `#!`. The depth
/// catches a stand-in that calls itself: the timeout would be taken for the canary noticing.
/// So would a mistyped command in its middle, or an `exec` that fails, hence the trap on ERR.
const PRELUDE: &str = "export REAL=@real@; : >>@notes@.called; \
    trap 'case $? in 126|127) : >>\"$docanary_notes.broken\";; esac' EXIT; \
    shopt -s execfail; set -E; trap 'case $?:$BASH_COMMAND in *\\$REAL* | *\\{REAL*) ;; \
    12[67]:*) : >>\"$docanary_notes.broken\";; esac' ERR; \
    docanary_notes=@notes@; export DOCANARY_DEPTH=$((${DOCANARY_DEPTH:-0} + 1)); \
    if [ $DOCANARY_DEPTH -gt 12 ] || [ -e @notes@.broken ]; then exit 126; fi; ";

#[derive(Clone, Copy)]
pub enum Sabotage<'a> {
    /// These programs do nothing and exit 0.
    Null(&'a [String]),
    /// A bash script for each program.
    Replace(&'a BTreeMap<String, String>),
    /// In place of the run's own values.
    Values(&'a Variables),
}

/// For each scripted stand-in, the path to which it adds `.called` and `.broken`.
#[derive(Default)]
pub struct StandIns(BTreeMap<String, PathBuf>);

impl StandIns {
    pub fn install(context: &mut StepContext, sabotage: Option<Sabotage>) -> Result<Self, Halt> {
        let folder = context.sandbox().root().join(FOLDER);
        let bin = folder.join("bin");
        let mut installed = Self::default();
        match sabotage {
            None | Some(Sabotage::Values(_)) => return Ok(installed),
            Some(Sabotage::Null(programs)) => {
                for name in programs {
                    executable(bin.join(name), DO_NOTHING.to_owned())?;
                }
            }
            Some(Sabotage::Replace(scripts)) => {
                for (name, script) in scripts {
                    parses(context, name, script)?;
                    let notes = folder.join(name);
                    executable(bin.join(name), wrap(context, name, script, &notes)?)?;
                    installed.0.insert(name.clone(), notes);
                }
            }
        }
        context.put_first_on_path(bin);
        Ok(installed)
    }

    pub fn uncalled(&self) -> Vec<String> {
        self.noted("called", false).cloned().collect()
    }

    /// A stand-in that could not do its work shows nothing about the canary.
    pub fn worked(&self) -> Performed {
        self.noted("broken", true).next().map_or(Ok(()), |name| {
            let fault =
                "could not run a command (exit 126 or 127), or calls itself and not \"$REAL\"";
            Err(Problem::new(format!("the stand-in for `{name}` {fault}")).into())
        })
    }

    fn noted(&self, note: &str, exists: bool) -> impl Iterator<Item = &String> {
        let all = self.0.iter();
        all.filter(move |(_, notes)| notes.with_added_extension(note).exists() == exists)
            .map(|(name, _)| name)
    }
}

fn wrap(
    context: &mut StepContext,
    name: &str,
    script: &str,
    notes: &Path,
) -> Result<String, Problem> {
    let path = context.variables().get("PATH").cloned();
    let repo = context.sandbox().repo();
    let find = |name| which::which_in(name, path.as_ref(), repo);
    let quoted = |path: &Path| {
        let quoted = shlex::try_quote(&path.to_string_lossy()).map(|it| it.into_owned());
        quoted.context("cannot name a program")
    };
    let bash = find("bash").context("cannot find bash")?;
    let prelude = PRELUDE
        .replace("@notes@", &quoted(notes)?)
        .replace("@real@", &quoted(&find(name).unwrap_or_default())?);
    Ok(format!("#!{}\n{prelude}{script}\n", bash.display()))
}

fn parses(context: &mut StepContext, name: &str, script: &str) -> Performed {
    let processes = context.processes();
    processes.clear_foreground();
    let bash = Spawn::program("bash").args(["-nc", script]);
    if processes.run(&bash)?.success() {
        return Ok(());
    }
    let said = processes.foreground().stderr.excerpt();
    let said = said.lines().next().unwrap_or_default();
    Err(Problem::new(format!("the stand-in for `{name}` does not parse: {said}")).into())
}

fn executable(path: PathBuf, script: String) -> Result<(), Problem> {
    let entry = Entry {
        path,
        body: Body::Bytes(script.into()),
        mode: Some(0o755),
        age: None,
    };
    entry.create(&entry.path).context("cannot write a stand-in")
}
