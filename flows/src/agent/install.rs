//! Adding belay's hooks to an agent's settings and taking them out, leaving the rest as it is.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{Agent, yaml};
use crate::error::{Context, Error, Result};
use crate::home::path_variable;
use crate::json_file;
use crate::terminal::note;

/// Hermes's longest. An agent whose hook times out runs the tool anyway.
const HERMES_TIMEOUT: u32 = 300;

pub fn install(agent: Agent) -> Result<()> {
    let command = agent.hook_command()?;
    let file = edit(agent, |hooks| add(agent, hooks, &command))?;
    note!("belay's hooks are in {}.", file.display());
    if agent == Agent::Hermes {
        note!("Hermes asks before it first runs a hook, unless it is given --accept-hooks.");
    }
    Ok(())
}

pub fn uninstall(agent: Agent) -> Result<()> {
    let file = edit(agent, |hooks| {
        remove(agent, hooks);
        Some(())
    })?;
    note!("No hook of belay's is in {}.", file.display());
    Ok(())
}

/// The agents whose user settings hold a hook of belay's.
pub fn installed_hooks() -> Vec<&'static str> {
    let has_hook = |agent: &Agent| {
        let loaded = agent.settings_file().and_then(|file| load(*agent, &file));
        let hooks = loaded.map(|(_, settings)| hooks_of(&settings));
        (hooks.ok().flatten()).is_some_and(|mut hooks| remove(*agent, &mut hooks))
    };
    let agents = [Agent::Claude, Agent::Hermes].into_iter();
    agents.filter(has_hook).map(Agent::name).collect()
}

/// Settings with belay's hooks alone, for Claude Code's `--settings`.
pub(super) fn claude_settings() -> Result<String> {
    let mut hooks = Map::new();
    add(Agent::Claude, &mut hooks, &Agent::Claude.hook_command()?);
    Ok(json!({ "hooks": hooks }).to_string())
}

impl Agent {
    fn settings_file(self) -> Result<PathBuf> {
        let (variable, default, file) = match self {
            Self::Claude => ("CLAUDE_CONFIG_DIR", ".claude", "settings.json"),
            Self::Hermes => ("HERMES_HOME", ".hermes", "config.yaml"),
        };
        let folder = path_variable(variable).or_else(|| Some(path_variable("HOME")?.join(default)));
        let unset = || Error::failed(format!("HOME is not set; set it, or set {variable}"));
        Ok(folder.ok_or_else(unset)?.join(file))
    }

    /// By its full path, since an agent that cannot start a hook carries on without it.
    fn hook_command(self) -> Result<String> {
        let belay = std::env::current_exe().context("cannot find belay's own program")?;
        // The name on PATH is the one that outlasts an upgrade.
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let mut on_path = std::env::split_paths(&folders).map(|folder| folder.join("belay"));
        let is_this = |path: &PathBuf| path.canonicalize().is_ok_and(|real| real == belay);
        let path = on_path.find(|path| path.is_absolute() && is_this(path));
        let path = path.as_ref().unwrap_or(&belay).to_string_lossy();
        shlex::try_join([&*path, "hook", self.name()]).context(&path)
    }

    fn owns(self, hook: &Value) -> bool {
        let words = hook["command"].as_str().and_then(shlex::split);
        matches!(words.as_deref(), Some([program, verb, agent])
            if Path::new(program).ends_with("belay") && verb == "hook" && agent == self.name())
    }
}

/// The file's text and what it says.
fn load(agent: Agent, file: &Path) -> Result<(String, Value)> {
    let text = json_file::read(file)?.unwrap_or_default();
    let invalid = format!("{} was left alone, since it is invalid", file.display());
    let settings = match (agent, text.trim_start_matches('\u{feff}')) {
        (_, body) if body.trim().is_empty() => Value::Null,
        (Agent::Claude, body) => serde_json::from_str(body).context(invalid)?,
        (Agent::Hermes, body) => serde_yaml::from_str(body).context(invalid)?,
    };
    Ok((text, settings))
}

/// `None` if the settings are not shaped as the agent documents them.
fn hooks_of(settings: &Value) -> Option<Map<String, Value>> {
    match &settings["hooks"] {
        Value::Object(hooks) => Some(hooks.clone()),
        Value::Null if settings.is_object() || settings.is_null() => Some(Map::new()),
        _ => None,
    }
}

fn edit(agent: Agent, change: impl Fn(&mut Map<String, Value>) -> Option<()>) -> Result<PathBuf> {
    let file = agent.settings_file()?;
    let (text, mut settings) = load(agent, &file)?;
    let unexpected = || {
        let advice = "Make `hooks` a plain mapping of events to lists, then try again.";
        let file = file.display();
        Error::failed(format!(
            "{file} was left alone: belay cannot edit it safely\n{advice}"
        ))
    };
    let before = hooks_of(&settings).ok_or_else(unexpected)?;
    let mut hooks = before.clone();
    change(&mut hooks).ok_or_else(unexpected)?;
    if hooks != before {
        match settings.as_object_mut() {
            Some(settings) if hooks.is_empty() => _ = settings.shift_remove("hooks"),
            _ => settings["hooks"] = hooks.into(),
        }
        let text = match agent {
            Agent::Claude => Some(format!("{settings:#}\n")),
            Agent::Hermes => yaml::rewrite(&text, &settings),
        };
        json_file::replace(&file, &text.ok_or_else(unexpected)?)?;
    }
    Ok(file)
}

fn add(agent: Agent, hooks: &mut Map<String, Value>, command: &str) -> Option<()> {
    remove(agent, hooks);
    let entry = match agent {
        Agent::Claude => json!({"hooks": [{"type": "command", "command": command}]}),
        Agent::Hermes => json!({"command": command, "timeout": HERMES_TIMEOUT}),
    };
    for (event, _) in agent.events() {
        match hooks.entry(*event).or_insert(Value::Null) {
            Value::Array(entries) => entries.push(entry.clone()),
            empty @ Value::Null => *empty = json!([entry]),
            _ => return None,
        }
    }
    Some(())
}

/// Whether there was any to remove. A list goes too if belay's hook was all that it held.
fn remove(agent: Agent, hooks: &mut Map<String, Value>) -> bool {
    fn empties(agent: Agent, list: &mut Value) -> bool {
        let Some(entries) = list.as_array_mut().filter(|entries| !entries.is_empty()) else {
            return false;
        };
        entries.retain_mut(|entry| {
            !agent.owns(entry) && !(entry.get_mut("hooks")).is_some_and(|list| empties(agent, list))
        });
        entries.is_empty()
    }
    let before = hooks.clone();
    hooks.retain(|_, list| !empties(agent, list));
    *hooks != before
}
