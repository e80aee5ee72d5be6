//! Hermes's and Claude Code's hook payloads, read as the same few events.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::Agent;
use crate::tree::Tree;

/// Tools that change no file. Any other, including one that is new to belay, may.
const READERS: &str = "read_file search_files web_search web_extract \
    Read Grep Glob LS WebFetch WebSearch TodoWrite AskUserQuestion";
/// These only start a subagent, whose own tool calls reach the hook.
const DELEGATES: &str = "Task Agent delegate_task";

pub fn may_write(tool: &str) -> bool {
    let mut harmless = READERS.split(' ').chain(DELEGATES.split(' '));
    !harmless.any(|name| name == tool)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    TurnBegins,
    BeforeTool,
    AfterTool,
    TurnEnds,
}

impl Agent {
    /// The events that belay listens to.
    pub(super) fn events(self) -> &'static [(&'static str, Moment)] {
        match self {
            Self::Claude => &[
                ("UserPromptSubmit", Moment::TurnBegins),
                ("PreToolUse", Moment::BeforeTool),
                ("PostToolUse", Moment::AfterTool),
                ("PostToolUseFailure", Moment::AfterTool),
                ("Stop", Moment::TurnEnds),
            ],
            Self::Hermes => &[
                ("pre_tool_call", Moment::BeforeTool),
                ("post_tool_call", Moment::AfterTool),
                ("on_session_end", Moment::TurnEnds),
            ],
        }
    }
}

/// Agents add fields with each release, so unknown ones are passed over.
#[derive(Deserialize)]
pub struct Event {
    hook_event_name: String,
    pub session_id: Option<String>,
    cwd: Option<PathBuf>,
    pub tool_name: Option<String>,
    tool_use_id: Option<String>,
    #[serde(default)]
    tool_input: Value,
    #[serde(default)]
    extra: Value,
}

impl Event {
    /// `None` if it is of no interest.
    pub fn moment(&self, agent: Agent) -> Option<Moment> {
        let mut events = agent.events().iter();
        let (_, moment) = events.find(|(name, _)| *name == self.hook_event_name)?;
        self.tool_name
            .as_deref()
            .is_none_or(may_write)
            .then_some(*moment)
    }

    /// Claude Code sends no `Stop` for a turn that the user interrupted.
    pub fn completed(&self, agent: Agent) -> bool {
        agent == Agent::Claude
            || self.extra["completed"] == true && self.extra["interrupted"] != true
    }

    pub fn call(&self) -> String {
        let id = self.tool_use_id.as_deref();
        let id = id.or(self.extra["tool_call_id"].as_str());
        id.unwrap_or_default().into()
    }

    pub fn folder(&self) -> PathBuf {
        let given = self.cwd.clone().filter(|cwd| cwd.is_absolute());
        let given = given.unwrap_or_else(|| ".".into());
        // An agent may have removed the folder that it stands in, but not the project around it.
        let existing = given.ancestors().find(|above| above.is_dir());
        let in_project = |above: &&Path| Tree::discover(above).is_ok_and(|tree| tree.git.is_some());
        existing.filter(in_project).unwrap_or(&given).into()
    }

    /// The nearest existing folder to what the tool says that it will work on.
    pub fn target(&self) -> Option<PathBuf> {
        let keys = ["file_path", "notebook_path", "path", "workdir"];
        let path = keys.iter().find_map(|key| self.tool_input[key].as_str())?;
        let path = self.folder().join(path);
        let path = path.canonicalize().unwrap_or(path);
        path.ancestors()
            .find(|above| above.is_dir())
            .map(Into::into)
    }
}
