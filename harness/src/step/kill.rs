//! The `kill` step.

use schemars::JsonSchema;
use serde::Deserialize;

use super::start::Started;
use super::values::Word;
use super::{Kind, Mentions, Name, Performed, StepContext};
use crate::sandbox::Reach;

/// Sends a signal to a started process.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Kill {
    /// The name that `start` gave the process.
    kill: Word,
    /// Default: TERM.
    #[serde(default)]
    signal: Signal,
    /// Whether the signal goes to its children too. Default: true.
    children: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
#[repr(i32)]
enum Signal {
    #[serde(alias = "SIGHUP", alias = "hup", alias = "1")]
    Hup = libc::SIGHUP,
    #[serde(alias = "SIGINT", alias = "int", alias = "2")]
    Int = libc::SIGINT,
    #[serde(alias = "SIGQUIT", alias = "quit", alias = "3")]
    Quit = libc::SIGQUIT,
    #[serde(alias = "SIGKILL", alias = "kill", alias = "9")]
    Kill = libc::SIGKILL,
    #[default]
    #[serde(alias = "SIGTERM", alias = "term", alias = "15")]
    Term = libc::SIGTERM,
    #[serde(alias = "SIGUSR1", alias = "usr1")]
    Usr1 = libc::SIGUSR1,
    #[serde(alias = "SIGUSR2", alias = "usr2")]
    Usr2 = libc::SIGUSR2,
    #[serde(alias = "SIGSTOP", alias = "stop")]
    Stop = libc::SIGSTOP,
    #[serde(alias = "SIGCONT", alias = "cont")]
    Cont = libc::SIGCONT,
}

impl Kind for Kill {
    fn describe(&self) -> String {
        format!("kill {}", self.kill.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            uses: Some(Name::Process(&self.kill.0)),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let (name, signal) = (&self.kill.0, self.signal as i32);
        let Some(process) = Started::ready(name, context)? else {
            return Ok(());
        };
        let reach = match self.children {
            Some(false) => Reach::Process,
            Some(true) | None => Reach::Group,
        };
        context.sandbox().signal(process, signal, reach)?;
        Started::named(name, context)?.signals.push(signal);
        if self.signal == Signal::Kill {
            context.processes().wait(process)?;
        }
        Ok(())
    }
}
