//! The `run` step.

use schemars::JsonSchema;
use serde::Deserialize;

use super::exit::{self, Exit};
use super::matcher::{Matcher, Outputs};
use super::values::{Env, Needles, VariableName};
use super::{Kind, Mentions, NO_STDERR_ON_A_TERMINAL, Name, Performed, StepContext, script};
use crate::error::Result;
use crate::receipt::{Check, Quotation};
use crate::sandbox::Input;
use crate::yaml::{Cursor, Scalar};

/// The most that `save` takes. The system limits a variable to twice this.
const MOST_SAVED: usize = 64 << 10;

/// Runs a script to its end, and checks its exit code and output.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Run {
    /// A script for `bash -euo pipefail`, or a list of them.
    run: Needles,
    /// A number or `nonzero`. Default: 0.
    exit: Option<Exit>,
    stdout: Option<Matcher>,
    stderr: Option<Matcher>,
    /// Text for its standard input.
    stdin: Option<Scalar>,
    /// The folder to run in.
    r#in: Option<String>,
    #[serde(default)]
    env: Env,
    /// Whether it gets a terminal of 80 by 24 for all three streams. `stdout` is then all that the
    /// terminal received.
    #[serde(default)]
    tty: bool,
    /// A variable that takes the trimmed standard output.
    save: Option<VariableName>,
}

impl Kind for Run {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        if self.tty && self.stderr.is_some() {
            return Err(at.get("stderr").problem(NO_STDERR_ON_A_TERMINAL));
        }
        script::validate(at, &self.run)
    }

    fn describe(&self) -> String {
        self.run.join("\n")
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            defines: self.save.as_ref().map(|name| Name::Variable(&name.0)),
            denies: self.outputs().denies(),
            env: Some(&self.env),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        context.note_script(self.describe());
        let scope = context.scope_with(Some(&self.env));
        context.in_foreground(self.outputs(), &scope, |context| self.run_each(context))?;
        if !self.outputs().expects_complaint(self.tty) {
            let complaints = context.processes().foreground().complaints(self.tty);
            let false_start = exit::false_start(self.exit.as_ref(), complaints, &scope);
            let missing = exit::missing_command(&self.describe(), complaints, &scope);
            let missing = missing.filter(|_| self.exit.is_none());
            let missing = missing.or(exit::missing_file(&self.describe(), complaints, &scope));
            let has_passed = context.present_record().checks.iter().all(|check| check.ok);
            context.check(false_start.or(missing.filter(|_| has_passed)));
        }
        if let Some(VariableName(name)) = &self.save {
            context.processes().settle_foreground()?;
            save(context, name);
        }
        Ok(())
    }
}

impl Run {
    pub fn script(script: &str) -> Self {
        Self {
            run: Needles(vec![script.to_owned()]),
            ..Self::default()
        }
    }

    fn outputs(&self) -> Outputs<'_> {
        Outputs::new(&self.stdout, &self.stderr)
    }

    /// Runs the scripts in turn, until one does not end as expected.
    fn run_each(&self, context: &mut StepContext) -> Performed {
        for (script, number) in self.run.iter().zip(1..) {
            let mut spawn = context.script(script, self.r#in.as_deref(), &self.env)?;
            if let Some(Scalar(text)) = &self.stdin {
                spawn = spawn.input(Input::Bytes(context.expand(text).into()));
            }
            let status = context.processes().run(&spawn.terminal(self.tty))?;
            let mut check = exit::check(self.exit.as_ref(), status, &[], context.variables());
            if self.run.len() > 1 {
                check.what = format!("exit of script {number}");
            }
            let ok = check.ok;
            context.check([check]);
            if !ok {
                break;
            }
        }
        Ok(())
    }
}

fn save(context: &mut StepContext, name: &str) {
    let printed = context.processes().foreground().stdout.start().to_vec();
    match str::from_utf8(&printed).map(str::trim) {
        Ok(text) if printed.len() <= MOST_SAVED && !text.contains('\0') => {
            context.set(name, text.to_owned());
        }
        _ => {
            let expected = format!("text of at most {} KiB", MOST_SAVED >> 10);
            let observed = Quotation::of(printed);
            context.check([Check::failed("stdout to save", expected, observed)]);
        }
    }
}
