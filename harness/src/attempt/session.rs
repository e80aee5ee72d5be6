//! Runs a console block as its reader would: one command after another in one shell.

use memchr::memmem;

use super::stage::{Performed, Stage};
use crate::canary::{Place, Scripts, Step};
use crate::check::{self, Capture, Check, quote};
use crate::doc::{Command, output_matches};
use crate::receipt::StepRecord;
use crate::sandbox::{Input, ProcessId};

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

impl Stage<'_> {
    pub fn session(&mut self, commands: &[Command], block: &Place) -> Performed {
        let mut shell = None;
        for command in commands {
            let place = Place {
                line: block.line + command.line,
                ..block.clone()
            };
            self.record(&Step::summary(&command.script), &place, |stage, record| {
                let process = match shell {
                    Some(process) => process,
                    None => *shell.insert(stage.open_shell(record)?),
                };
                record.script = Some(command.script.clone());
                let ended = stage.type_in(process, command, record);
                record.stdout = stage
                    .processes
                    .foreground
                    .stdout
                    .excerpt()
                    .replace(DONE, "");
                ended
            })?;
        }
        Ok(())
    }

    fn open_shell(&mut self, record: &mut StepRecord) -> Result<ProcessId, super::Halt> {
        let spawn = self.spawn_of(&Scripts::default(), SHELL, record)?;
        let spawn = spawn.input(Input::Open).merge_output();
        Ok(self.processes.sandbox.spawn(&spawn)?)
    }

    fn type_in(
        &mut self,
        shell: ProcessId,
        command: &Command,
        record: &mut StepRecord,
    ) -> Performed {
        let processes = &mut self.processes;
        processes.clear_foreground().stdout.watch(DONE);
        if processes.status(shell).is_some() {
            let check = Check::failed("the shell", "still open", "ended by an earlier command");
            record.checks.push(check);
            return Ok(());
        }
        processes.in_front.push(shell);
        (processes.sandbox).send(shell, format!("{}\0", command.script).as_bytes());
        let exit = loop {
            if processes.foreground.stdout.contains(DONE) == Some(true) {
                break Check::equal("exit", 0, 0);
            }
            match processes.status(shell) {
                Some(status) => break check::exit(None, status, &[], &self.variables),
                None => processes.advance()?,
            }
        };
        record.checks = vec![exit, output(command, &processes.foreground.stdout)];
        Ok(())
    }
}

fn output(command: &Command, printed: &Capture) -> Check {
    let shown = quote(command.output.join("\n"));
    let Some(all) = printed.whole() else {
        return Check::failed("output", shown, "too much to compare with an example");
    };
    let own = &all[..memmem::find(all, DONE.as_bytes()).unwrap_or(all.len())];
    let ok = output_matches(&command.output, &String::from_utf8_lossy(own));
    Check::new("output", shown, quote(own.trim_ascii_end()), ok)
}
