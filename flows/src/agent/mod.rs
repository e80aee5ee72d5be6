//! What belay knows of particular coding agents: their flags, hook events and settings files.
//!
//! Each agent is one file that implements [`Adapter`]. The other modules are the same for all.

mod claude;
mod codex;
mod command_line;
mod event;
mod hermes;
mod hook;
mod install;
mod profile;
mod trees;
mod yaml;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueEnum;
use serde_json::{Value, json};

pub use hook::answer;
pub use install::{install, installed_hooks, uninstall};
pub use profile::Profile;

use crate::error::{Error, Result};
use crate::home::path_variable;
use command_line::{CommandLine, Grammar};
use event::Event;
use install::Syntax;
use profile::{Enforcer, Plan};

/// An agent that has hooks.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Agent {
    Claude,
    Codex,
    Hermes,
}

impl Agent {
    fn adapter(self) -> &'static dyn Adapter {
        match self {
            Self::Claude => &claude::Claude,
            Self::Codex => &codex::Codex,
            Self::Hermes => &hermes::Hermes,
        }
    }
}

fn adapters() -> impl Iterator<Item = &'static dyn Adapter> {
    Agent::value_variants().iter().map(|agent| agent.adapter())
}

/// Everything that differs from one agent to the next.
///
/// The provided methods speak Claude Code's hook protocol, which Codex adopted.
trait Adapter {
    /// The name of its program, and the word for it after `belay hook`.
    fn name(&self) -> &'static str;

    fn tools(&self) -> &'static Tools;

    /// The folder of its settings, sessions and keys.
    fn state_folder(&self) -> Result<PathBuf>;

    /// What it has to write in order to run at all.
    fn state_paths(&self) -> Result<Vec<PathBuf>> {
        Ok(vec![self.state_folder()?])
    }

    /// The file that its hooks are installed in.
    fn settings_file(&self) -> Result<(PathBuf, Syntax)>;

    /// What the user has to do before a newly installed hook runs.
    fn after_install(&self) -> Option<&'static str>;

    /// The events that belay listens to.
    fn events(&self) -> &'static [(&'static str, Moment)];

    /// One item of an event's list in the settings file.
    fn hook_entry(&self, command: &str, _moment: Moment) -> Value {
        json!({"hooks": [{"type": "command", "command": command}]})
    }

    /// The folders that a tool of this event works in. Relative paths start from the first.
    fn working_folders(&self, event: &Event) -> Vec<PathBuf> {
        vec![event.cwd()]
    }

    /// Whether the turn that this event ends ran to its end. `Stop` is sent only if it did.
    fn completed(&self, _event: &Event) -> bool {
        true
    }

    /// Tells the agent not to run the tool. The reason is on standard error already.
    fn block(&self, _reason: &str) -> ExitCode {
        ExitCode::from(2)
    }

    /// What a hook prints to have a message shown to the user.
    fn notice(&self, message: &str) -> Option<Value> {
        Some(json!({ "systemMessage": message }))
    }

    fn grammar(&self) -> &'static Grammar;

    /// Adds to `words` the flags that make the agent keep to a profile, or refuses if none can.
    fn restrict(
        &self,
        plan: &Plan,
        line: &CommandLine,
        words: &mut Vec<OsString>,
    ) -> Result<Enforcer>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    TurnBegins,
    BeforeTool,
    AfterTool,
    TurnEnds,
}

/// What an agent's tools can change. One that is in neither list may change anything.
struct Tools {
    /// They change no file of a project. That includes those that only start or prompt another
    /// agent, whose own tool calls reach the hook.
    readers: Names,
    /// They change only the files that their input names.
    editors: Names,
}

/// Names with white space between them.
#[derive(Clone, Copy)]
struct Names(&'static str);

impl Names {
    fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split_whitespace()
    }

    fn has(self, name: &str) -> bool {
        self.iter().any(|listed| listed == name)
    }
}

/// The folder that `variable` names, or else `default` in the user's home.
fn folder_from(variable: &str, default: &str) -> Result<PathBuf> {
    path_variable(variable)
        .or_else(|| Some(path_variable("HOME")?.join(default)))
        .ok_or_else(|| Error::failed(format!("HOME is not set; set it, or set {variable}")))
}
