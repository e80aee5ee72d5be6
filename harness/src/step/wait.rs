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
        let variables = context.variables().clone();
        let started = Started::named(&self.wait.0, context)?;
        started.unjudged = None;
        let (process, sent) = (started.process, started.signals.clone());
        let processes = context.processes();
        outputs.watch(processes.printed(process), &variables);
        processes.sandbox.close_input(process);
        let status = processes.wait(process);
        let printed = processes.printed(process);
        let (output, checks) = (printed.excerpts(), outputs.check(printed, &variables));
        context.note_output(output);
        context.check([exit::check(self.exit.as_ref(), status?, &sent, &variables)]);
        context.check(checks);
        Ok(())
    }
}
