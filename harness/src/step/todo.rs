//! The `todo` step.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Kind, Mentions, Performed, StepContext};
use crate::receipt::Check;

/// Always fails, so that an unfinished canary cannot pass.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Todo {
    /// What is left to write.
    todo: String,
}

impl Kind for Todo {
    fn describe(&self) -> String {
        "todo".to_owned()
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions::default()
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        Err(context.fail(Check::failed(&self.todo, "done", "still to do")))
    }
}
