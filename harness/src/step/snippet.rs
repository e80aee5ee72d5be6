//! Runs a document's code block with the command that the project names for its language.

use super::exit::{self, Exit};
use super::matcher::Outputs;
use super::{Env, Kind, Mentions, Performed, StepContext};
use crate::error::Context;
use crate::sandbox::{Body, Entry};
use crate::yaml::Place;

/// A code block and its runner. It has no YAML keys: an `example` claim makes it.
#[derive(Clone, Debug)]
pub struct Snippet {
    pub language: String,
    pub body: String,
    /// A shell command, to which the file's name is added.
    pub runner: String,
    pub exit: Option<Exit>,
    /// The block's first line.
    pub place: Place,
}

impl Snippet {
    fn file(&self) -> String {
        format!("example.{}", self.language)
    }
}

impl Kind for Snippet {
    fn describe(&self) -> String {
        format!("{} {}", self.runner.trim_end(), self.file())
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions::default()
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let script = self.describe();
        context.note_script(script.clone());
        let spawn = context.script(&script, None, &Env::default())?;
        let entry = Entry {
            path: context.sandbox().repo().join(self.file()),
            body: Body::Bytes(self.body.clone().into()),
            mode: None,
            age: None,
        };
        entry
            .create(&entry.path)
            .context("cannot save the example")?;
        let scope = context.scope().clone();
        context.in_foreground(Outputs::new(&None, &None), &scope, |context| {
            let status = context.processes().run(&spawn)?;
            context.check([exit::check(
                self.exit.as_ref(),
                status,
                &[],
                &scope.variables,
            )]);
            Ok(())
        })
    }
}
