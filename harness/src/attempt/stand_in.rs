//! What a control changes: programs that stand in for the real ones, a flag or a value.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};

use crate::error::{Context, Problem};
use crate::sandbox::{Body, Entry, OWN_FOLDER, Spawn};
use crate::step::{Halt, Performed, StepContext, Variables};

/// `true` and not `:`, which would end the shell if a confined caller may not write the note.
const DO_NOTHING: &str = "#!/bin/sh\ntrue 2>/dev/null >>@notes@.called\nexit 0\n";

/// Runs the true program without a flag. A value that is joined to the flag, as in `--keep=3` or
/// `-k3`, goes with it, and nothing after `--` is a flag. With `-p`, bash reads no `BASH_ENV`.
const DROP_FLAG: &str = r#"#!@bash@ -p
docanary_note() { true 2>/dev/null >>@notes@."$1"; }
docanary_kept=() docanary_flag=@flag@
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    if [[ $1 == "$docanary_flag" ]]; then
        docanary_note called
        if [ $# -gt 1 ]; then docanary_note followed; shift @next@; fi
    elif [[ $1 == "$docanary_flag"=* || ($1 == -[[:alpha:]][![:alpha:]]* && ${1:0:2} == "$docanary_flag") ]]; then
        docanary_note called
    else
        docanary_kept+=("$1")
    fi
    shift
done
exec -a @name@ @real@ "${docanary_kept[@]}" "$@"
"#;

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
    Flag(DroppedFlag<'a>),
}

/// A flag that `programs` no longer receive.
#[derive(Clone, Copy)]
pub struct DroppedFlag<'a> {
    pub programs: &'a [String],
    pub flag: &'a str,
    pub with_next_word: bool,
}

/// What the stand-ins of one run noted.
#[derive(Default)]
pub struct Calls {
    /// The programs whose stand-ins were called or, under [`Sabotage::Flag`], given the flag.
    pub reached: BTreeSet<String>,
    /// Whether the dropped flag had a word after it.
    pub had_next_word: bool,
}

/// For each stand-in, the path to which it adds `.called`, `.followed` and `.broken`.
#[derive(Default)]
pub struct StandIns(BTreeMap<String, PathBuf>);

impl StandIns {
    pub fn install(context: &mut StepContext, sabotage: Option<Sabotage>) -> Result<Self, Halt> {
        let folder = context.sandbox().root().join(OWN_FOLDER);
        let bin = folder.join("bin");
        let mut installed = Self::default();
        let mut install = |name: &String, script: &dyn Fn(&str) -> String| {
            let notes = folder.join(name);
            executable(bin.join(name), script(&quoted(&notes)?))?;
            installed.0.insert(name.clone(), notes);
            Ok::<_, Problem>(())
        };
        match sabotage {
            None | Some(Sabotage::Values(_)) => return Ok(Self::default()),
            Some(Sabotage::Null(programs)) => {
                for name in programs {
                    install(name, &|notes| DO_NOTHING.replace("@notes@", notes))?;
                }
            }
            Some(Sabotage::Replace(scripts)) => {
                let bash = bash(context)?;
                for (name, script) in scripts {
                    parses(context, name, script)?;
                    let real = quoted(find(context, name).unwrap_or_default())?;
                    install(name, &|notes| {
                        let prelude = PRELUDE.replace("@notes@", notes).replace("@real@", &real);
                        format!("#!{bash}\n{prelude}{script}\n")
                    })?;
                }
            }
            Some(Sabotage::Flag(dropped)) => {
                let script = DROP_FLAG
                    .replace("@bash@", &bash(context)?)
                    .replace("@flag@", &quoted(dropped.flag)?)
                    .replace("@next@", if dropped.with_next_word { "1" } else { "0" });
                for name in dropped.programs {
                    let Some(real) = find(context, name) else {
                        continue;
                    };
                    let script = script.replace("@name@", &quoted(name)?);
                    let script = script.replace("@real@", &quoted(real)?);
                    install(name, &|notes| script.replace("@notes@", notes))?;
                }
            }
        }
        context.put_first_on_path(bin);
        Ok(installed)
    }

    pub fn calls(&self) -> Calls {
        Calls {
            reached: self.noted("called").cloned().collect(),
            had_next_word: self.noted("followed").next().is_some(),
        }
    }

    /// A stand-in that could not do its work shows nothing about the canary.
    pub fn worked(&self) -> Performed {
        self.noted("broken").next().map_or(Ok(()), |name| {
            let fault =
                "could not run a command (exit 126 or 127), or calls itself and not \"$REAL\"";
            Err(Problem::new(format!("the stand-in for `{name}` {fault}")).into())
        })
    }

    /// The programs whose stand-ins left this note.
    fn noted(&self, note: &str) -> impl Iterator<Item = &String> {
        let all = self.0.iter();
        all.filter(move |(_, notes)| notes.with_added_extension(note).exists())
            .map(|(name, _)| name)
    }
}

/// The program that the steps would run if it had no stand-in.
fn find(context: &mut StepContext, name: &str) -> Option<PathBuf> {
    let rest = context.variables().get("PATH").map(env::split_paths);
    let first = context.first_on_path().iter().cloned();
    let path = env::join_paths(first.chain(rest.into_iter().flatten())).ok();
    which::which_in(name, path, context.sandbox().repo()).ok()
}

/// The bash that runs the steps, which the canary's own `PATH` may leave out.
fn bash(context: &mut StepContext) -> Result<String, Problem> {
    let found = find(context, "bash").map_or_else(|| which::which("bash"), Ok);
    Ok(found.context("cannot find bash")?.display().to_string())
}

fn quoted(word: impl AsRef<Path>) -> Result<String, Problem> {
    let word = word.as_ref().to_string_lossy();
    let quoted = shlex::try_quote(&word).context("cannot name a program")?;
    Ok(quoted.into_owned())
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
