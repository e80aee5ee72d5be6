//! Adding belay's hooks to an agent's settings and taking them out, leaving the rest as it is.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{Adapter, Agent, adapters, yaml};
use crate::error::{Context, Error, Result};
use crate::json_file;
use crate::terminal::note;

/// The language of a settings file.
#[derive(Clone, Copy)]
pub enum Syntax {
    Json,
    Yaml,
}

/// The value of `hooks`: a list of entries for each event.
type Hooks = Map<String, Value>;

pub fn install(agent: Agent) -> Result<()> {
    let agent = agent.adapter();
    let wanted = own_hooks(agent)?;
    let file = edit(agent, |hooks| add(agent, hooks, &wanted))?;
    note!("belay's hooks are in {}.", file.display());
    if let Some(advice) = agent.after_install() {
        note!("{advice}");
    }
    Ok(())
}

pub fn uninstall(agent: Agent) -> Result<()> {
    let agent = agent.adapter();
    let file = edit(agent, |hooks| {
        remove(agent, hooks);
        Some(())
    })?;
    note!("No hook of belay's is in {}.", file.display());
    Ok(())
}

/// The agents whose user settings hold a hook of belay's.
pub fn installed_hooks() -> Vec<&'static str> {
    let installed = adapters().filter(|agent| is_installed(*agent));
    installed.map(|agent| agent.name()).collect()
}

pub(super) fn is_installed(agent: &dyn Adapter) -> bool {
    let file = agent.settings_file();
    let loaded = file.and_then(|(file, syntax)| load(&file, syntax));
    let hooks = loaded.ok().and_then(|(_, settings)| hooks_of(&settings));
    hooks.is_some_and(|mut hooks| remove(agent, &mut hooks) > 0)
}

/// belay's one entry for each event that it listens to.
pub(super) fn own_hooks(agent: &dyn Adapter) -> Result<Hooks> {
    let command = hook_command(agent)?;
    let list = |moment| json!([agent.hook_entry(&command, moment)]);
    let events = agent.events().iter();
    Ok(events
        .map(|(event, moment)| (event.to_string(), list(*moment)))
        .collect())
}

/// Names belay by its full path, since an agent that cannot start a hook carries on without it.
fn hook_command(agent: &dyn Adapter) -> Result<String> {
    let belay = std::env::current_exe().context("cannot find belay's own program")?;
    // The name on PATH is the one that outlasts an upgrade.
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut on_path = std::env::split_paths(&folders).map(|folder| folder.join("belay"));
    let is_this = |path: &PathBuf| path.canonicalize().is_ok_and(|real| real == belay);
    let path = on_path.find(|path| path.is_absolute() && is_this(path));
    let path = path.as_ref().unwrap_or(&belay).to_string_lossy();
    shlex::try_join([&*path, "hook", agent.name()]).context(&path)
}

fn runs_belay(agent: &dyn Adapter, hook: &Value) -> bool {
    let words = hook["command"].as_str().and_then(shlex::split);
    matches!(words.as_deref(), Some([program, verb, name])
        if Path::new(program).ends_with("belay") && verb == "hook" && name == agent.name())
}

/// The file's text and what it says.
fn load(file: &Path, syntax: Syntax) -> Result<(String, Value)> {
    let text = json_file::read(file)?.unwrap_or_default();
    let invalid = format!("{} was left alone, since it is invalid", file.display());
    let settings = match (syntax, text.trim_start_matches('\u{feff}')) {
        (_, body) if body.trim().is_empty() => Value::Null,
        (Syntax::Json, body) => serde_json::from_str(body).context(invalid)?,
        (Syntax::Yaml, body) => serde_yaml::from_str(body).context(invalid)?,
    };
    Ok((text, settings))
}

/// `None` if the settings are not shaped as the agent documents them.
fn hooks_of(settings: &Value) -> Option<Hooks> {
    match &settings["hooks"] {
        Value::Object(hooks) => Some(hooks.clone()),
        Value::Null if settings.is_object() || settings.is_null() => Some(Map::new()),
        _ => None,
    }
}

fn edit(agent: &dyn Adapter, change: impl Fn(&mut Hooks) -> Option<()>) -> Result<PathBuf> {
    let (file, syntax) = agent.settings_file()?;
    let (text, mut settings) = load(&file, syntax)?;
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
        let text = match syntax {
            Syntax::Json => Some(format!("{settings:#}\n")),
            Syntax::Yaml => yaml::rewrite(&text, &settings),
        };
        json_file::replace(&file, &text.ok_or_else(unexpected)?)?;
    }
    Ok(file)
}

/// Leaves hooks that are up to date where they are, since Codex trusts a hook by its position.
fn add(agent: &dyn Adapter, hooks: &mut Hooks, wanted: &Hooks) -> Option<()> {
    let is_present = |(event, own): (&String, &Value)| {
        let entries = hooks.get(event).and_then(Value::as_array);
        entries.is_some_and(|entries| entries.contains(&own[0]))
    };
    if wanted.iter().all(is_present) && remove(agent, &mut hooks.clone()) == wanted.len() {
        return Some(());
    }
    remove(agent, hooks);
    for (event, own) in wanted {
        match hooks.entry(event).or_insert(Value::Null) {
            Value::Array(entries) => entries.push(own[0].clone()),
            empty @ Value::Null => *empty = own.clone(),
            _ => return None,
        }
    }
    Some(())
}

/// Gives the number of hooks removed. A list goes too if belay's hook was all that it held.
fn remove(agent: &dyn Adapter, hooks: &mut Hooks) -> usize {
    /// Whether this leaves the list empty.
    fn remove_from(list: &mut Value, agent: &dyn Adapter, removed: &mut usize) -> bool {
        let Some(entries) = list.as_array_mut().filter(|entries| !entries.is_empty()) else {
            return false;
        };
        entries.retain_mut(|entry| {
            if runs_belay(agent, entry) {
                *removed += 1;
                return false;
            }
            let inner = entry.get_mut("hooks");
            !inner.is_some_and(|inner| remove_from(inner, agent, removed))
        });
        entries.is_empty()
    }
    let mut removed = 0;
    hooks.retain(|_, list| !remove_from(list, agent, &mut removed));
    removed
}
