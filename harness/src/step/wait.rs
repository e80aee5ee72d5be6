//! The `wait` step.

use schemars::JsonSchema;
use serde::Deserialize;

use super::exit::{self, Exit};
use super::matcher::{Matcher, Outputs};
use super::start::Started;
use super::values::Word;
use super::{Kind, Mentions, Name, Performed, StepContext};

/// Closes the input of a started process, waits for its end, and checks its exit code and output.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Wait {
    /// The name that `start` gave the process.
    wait: Word,
    /// A number or `nonzero`. Default: 0, or the signal that `kill` sent.
    exit: Option<Exit>,
    stdout: Option<Matcher>,
    stderr: Option<Matcher>,
}

impl Kind for Wait {
    fn describe(&self) -> String {
        format!("wait {}", self.wait.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            uses: Some(Name::Process(&self.wait.0)),
            denies: Outputs::new(&self.stdout, &self.stderr).denies(),
            checks_stderr: self.stderr.is_some(),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let outputs = Outputs::new(&self.stdout, &self.stderr);
        let scope = Started::scope(&self.wait.0, context)?;
        context.forget_reactions();
        let started = Started::named(&self.wait.0, context)?;
        started.unjudged = None;
        let (process, sent) = (started.process, started.signals.clone());
        let has_terminal = started.has_terminal;
        let processes = context.processes();
        outputs.watch(processes.printed(process), &scope);
        processes.sandbox.close_input(process);
        let status = processes.wait(process);
        if status.is_ok() && outputs.matchers().next().is_some() {
            processes.settle(process)?;
        }
        let printed = processes.printed(process);
        let (output, mut checks) = (printed.excerpts(), outputs.check(printed, &scope));
        if !outputs.expects_complaint(has_terminal) {
            let complaints = printed.complaints(has_terminal);
            checks.extend(exit::false_start(self.exit.as_ref(), complaints, &scope));
        }
        context.note_output(output);
        context.check([exit::check(
            self.exit.as_ref(),
            status?,
            &sent,
            context.variables(),
        )]);
        context.check(checks);
        Ok(())
    }
}
