//! Runs a console block as its reader would: one command after another in one shell.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, PoisonError};

use memchr::memmem;

use super::exit::{self, Exit};
use super::{Env, Halt, Kind, Mentions, Performed, StepContext, shortened};
use crate::doc::{Command, output_matches};
use crate::receipt::{Check, Quotation};
use crate::sandbox::{Input, ProcessId};
use crate::yaml::Place;

/// The shell that runs a block.
///
/// Commands arrive as data on standard input, so none of them can reach into another. Each one's
/// status follows its output, and is `$?` for the next.
///
/// `-e` is off, since it would end `false; echo $?` early and a command could turn it off anyway.
/// A pipe fails if any part does, unless its reader left early.
const SHELL: &str = r#"set +eu
docanary_restore() { return "${docanary_status:-0}"; }
while IFS= read -r -d '' docanary_command; do
    docanary_restore && :
    eval "$docanary_command" </dev/null
    docanary_status=$?
    case $docanary_status:$docanary_command in 141:*\|*) docanary_status=0 ;; esac
    printf '\0%03d\0docanary\0' "$docanary_status"
done"#;
const DONE: &str = "\0docanary\0";
/// The length of what stands between a command's output and [`DONE`].
const STATUS: usize = "\x00000".len();

/// The commands of a console block. It has no YAML keys: an `example` claim makes it.
#[derive(Clone, Debug)]
pub struct Session {
    pub commands: Vec<Command>,
    /// How the last command has to end. Default: with 0.
    pub exit: Option<Exit>,
    /// The block's first line.
    pub place: Place,
    /// If there is one, other output is no failure and is noted here.
    pub corrections: Option<Corrections>,
}

/// What a command printed in place of what its block shows.
#[derive(Clone, Debug)]
pub struct Correction {
    /// The block's first line.
    pub place: Place,
    pub command: Command,
    pub printed: String,
}

/// Gathers the corrections of the blocks that ran to their end, from any thread.
#[derive(Clone, Debug, Default)]
pub struct Corrections(Arc<Mutex<Vec<Correction>>>);

impl Corrections {
    pub fn take(&self) -> Vec<Correction> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn add(&self, more: Vec<Correction>) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(more);
    }
}

impl Kind for Session {
    fn describe(&self) -> String {
        "the console block".to_owned()
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions::default()
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        context.forget_reactions();
        let (mut shell, mut corrections, mut last_failed) = (None, Vec::new(), false);
        for (index, command) in self.commands.iter().enumerate() {
            let place = Place {
                line: self.place.line + command.line,
                ..self.place.clone()
            };
            context.record(&shortened(&command.script), &place, |context| {
                context.note_script(command.script.clone());
                let process = match shell {
                    Some(process) => process,
                    None => *shell.insert(open_shell(context)?),
                };
                let ended = type_in(context, process, command);
                let printed = context.processes().foreground().stdout.excerpt();
                let shown = String::from_utf8_lossy(split_status(printed.as_bytes()).0);
                context.note_output((shown.into_owned(), String::new()));
                let Some((printed, status)) = ended? else {
                    let shown = Quotation::of(command.output.join("\n"));
                    let why = "too much to compare with an example";
                    return Err(context.fail(Check::failed("output", shown, why)));
                };
                context.check(self.exit_check(index, status, context));
                let output = output(command, &printed);
                let is_of_failure = !status.success() || last_failed && command.shows_status();
                last_failed = !status.success();
                if output.ok || is_of_failure || self.corrections.is_none() {
                    context.check([output]);
                } else {
                    corrections.push(Correction {
                        place: self.place.clone(),
                        command: command.clone(),
                        // The next sandbox has another path.
                        printed: printed.replace(&context.expand("$SANDBOX"), "..."),
                    });
                }
                Ok(())
            })?;
        }
        if let Some(gathered) = &self.corrections {
            gathered.add(corrections);
        }
        Ok(())
    }
}

impl Session {
    /// `None` if the next command shows the status, so that its output is the check.
    fn exit_check(&self, index: usize, status: ExitStatus, context: &StepContext) -> Option<Check> {
        let expected = match self.commands.get(index + 1) {
            Some(next) if next.shows_status() && !next.output_is_open() => return None,
            Some(_) => None,
            None => self.exit.as_ref(),
        };
        Some(exit::check(expected, status, &[], context.variables()))
    }
}

fn open_shell(context: &mut StepContext) -> Result<ProcessId, Halt> {
    let spawn = context.script(SHELL, None, &Env::default())?;
    let spawn = spawn.input(Input::Open).merge_output();
    Ok(context.sandbox().spawn(&spawn)?)
}

/// Gives what the command printed and how it ended, unless it printed more than is held.
fn type_in(
    context: &mut StepContext,
    shell: ProcessId,
    command: &Command,
) -> Result<Option<(String, ExitStatus)>, Halt> {
    let processes = context.processes();
    processes.clear_foreground().stdout.watch(DONE);
    if processes.status(shell).is_some() {
        let check = Check::failed("the shell", "still open", "ended by an earlier command");
        return Err(context.fail(check));
    }
    processes.bring_to_front(shell);
    let typed = format!("{}\0", command.script);
    processes.sandbox.send(shell, typed.as_bytes());
    while processes.foreground().stdout.contains(DONE) != Some(true)
        && processes.status(shell).is_none()
    {
        processes.advance()?;
    }
    let Some((printed, status)) = processes.foreground().stdout.whole().map(split_status) else {
        return Ok(None);
    };
    let printed = String::from_utf8_lossy(printed).into_owned();
    // A command such as `exit 3` ends the shell, whose status is then its own.
    let status = status.or(processes.status(shell));
    Ok(Some((
        printed,
        status.unwrap_or(ExitStatus::from_raw(1 << 8)),
    )))
}

/// A command's own output, and the status that the shell wrote after it.
fn split_status(all: &[u8]) -> (&[u8], Option<ExitStatus>) {
    let Some(start) = memmem::find(all, DONE.as_bytes()).and_then(|at| at.checked_sub(STATUS))
    else {
        return (all, None);
    };
    let code = String::from_utf8_lossy(&all[start + 1..start + STATUS]).parse::<u8>();
    (
        &all[..start],
        code.ok()
            .map(|code| ExitStatus::from_raw(i32::from(code) << 8)),
    )
}

fn output(command: &Command, printed: &str) -> Check {
    let shown = Quotation::of(command.output.join("\n"));
    let ok = output_matches(&command.output, printed);
    Check::new("output", shown, Quotation::of(printed.trim_ascii_end()), ok)
}
