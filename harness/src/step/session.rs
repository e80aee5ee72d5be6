//! Runs a console block as its reader would: one command after another in one shell.

use memchr::memmem;

use super::capture::Capture;
use super::{Env, Halt, Kind, Mentions, Performed, StepContext, exit, shortened};
use crate::doc::{Command, output_matches};
use crate::receipt::{Check, Quotation};
use crate::sandbox::{Input, ProcessId};
use crate::yaml::Place;

/// The shell that runs a block.
///
/// Commands arrive as data on standard input, so none of them can reach into another.
///
/// Each one's status is checked here and not by `-e`, which would end `false; echo $?` early and
/// which a command could turn off. A pipe fails if any part does, unless its reader left early.
const SHELL: &str = r#"set +eu
while IFS= read -r -d '' docanary_command; do
    eval "$docanary_command" </dev/null
    docanary_status=$?
    case $docanary_status:$docanary_command in 0:* | 141:*\|*) ;; *) exit $docanary_status ;; esac
    printf '\0docanary\0'
done"#;
const DONE: &str = "\0docanary\0";

/// The commands of a console block. It has no YAML keys: an `example` claim makes it.
#[derive(Clone, Debug)]
pub struct Session {
    pub commands: Vec<Command>,
    /// The block's first line.
    pub place: Place,
}

impl Kind for Session {
    fn describe(&self) -> String {
        "the console block".to_owned()
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions::default()
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let mut shell = None;
        for command in &self.commands {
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
                context.note_output((printed.replace(DONE, ""), String::new()));
                ended
            })?;
        }
        Ok(())
    }
}

fn open_shell(context: &mut StepContext) -> Result<ProcessId, Halt> {
    let spawn = context.script(SHELL, None, &Env::default())?;
    let spawn = spawn.input(Input::Open).merge_output();
    Ok(context.sandbox().spawn(&spawn)?)
}

fn type_in(context: &mut StepContext, shell: ProcessId, command: &Command) -> Performed {
    let processes = context.processes();
    processes.clear_foreground().stdout.watch(DONE);
    if processes.status(shell).is_some() {
        let check = Check::failed("the shell", "still open", "ended by an earlier command");
        return Err(context.fail(check));
    }
    processes.bring_to_front(shell);
    let typed = format!("{}\0", command.script);
    processes.sandbox.send(shell, typed.as_bytes());
    let status = loop {
        if processes.foreground().stdout.contains(DONE) == Some(true) {
            break Default::default();
        }
        match processes.status(shell) {
            Some(status) => break status,
            None => processes.advance()?,
        }
    };
    let output = output(command, &processes.foreground().stdout);
    context.check([exit::check(None, status, &[], context.variables()), output]);
    Ok(())
}

fn output(command: &Command, printed: &Capture) -> Check {
    let shown = Quotation::of(command.output.join("\n"));
    let Some(all) = printed.whole() else {
        return Check::failed("output", shown, "too much to compare with an example");
    };
    let own = &all[..memmem::find(all, DONE.as_bytes()).unwrap_or(all.len())];
    let ok = output_matches(&command.output, &String::from_utf8_lossy(own));
    Check::new("output", shown, Quotation::of(own.trim_ascii_end()), ok)
}
