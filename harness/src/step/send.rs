//! The `send` step.

use schemars::JsonSchema;
use serde::Deserialize;

use super::start::Started;
use super::values::Word;
use super::{Kind, Mentions, Name, Performed, StepContext};
use crate::yaml::Scalar;

/// Writes a line to the standard input of a started process.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Send {
    /// The name that `start` gave the process.
    send: Word,
    line: Scalar,
}

impl Kind for Send {
    fn describe(&self) -> String {
        format!("send {}", self.send.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            uses: Some(Name::Process(&self.send.0)),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let Some(process) = Started::ready(&self.send.0, context)? else {
            return Ok(());
        };
        let line = context.expand(&self.line.0) + "\n";
        context.sandbox().send(process, line.as_bytes());
        Ok(())
    }
}
