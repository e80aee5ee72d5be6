//! Profiles: what a command may do, turned into an agent's own flags or enforced by belay.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::event::may_write;
use super::install::claude_settings;
use crate::error::{Error, Reason, Result};
use crate::home;
use crate::settings::Settings;
use crate::task::process::Launch;
use crate::terminal::{self, note};

const KEYS: [&str; 5] = [
    "tools",
    "confine",
    "approveWrites",
    "checkpoints",
    "writable",
];
/// Claude Code's writing tools that `--restricted` keeps within the working folder.
const FILE_TOOLS: [&str; 4] = ["Edit", "MultiEdit", "Write", "NotebookEdit"];

/// Each agent's flags that would undo a profile.
const CLAUDE_OVERRIDES: &str = "--tools --permission-mode --allowedTools --allowed-tools \
    --settings --add-dir --dangerously-skip-permissions --allow-dangerously-skip-permissions";
const CODEX_OVERRIDES: &str = "--sandbox -s --ask-for-approval -a --full-auto --add-dir --cd -C \
    --yolo --dangerously-bypass-approvals-and-sandbox";
const HERMES_OVERRIDES: &str = "--toolsets -t";

pub struct Profile {
    name: String,
    /// `None` leaves the choice to the agent.
    tools: Option<Vec<String>>,
    confine: bool,
    approve_writes: bool,
    pub checkpoints: bool,
    writable: Vec<PathBuf>,
}

impl Profile {
    pub fn load(settings: &Settings, name: &str) -> Result<Self> {
        let (raw, section) = (&settings.raw, format!("belay.profile.{name}"));
        let key = |last| format!("{section}.{last}");
        let found: Vec<_> = raw.keys_in(&section).collect();
        if found.is_empty() {
            let advice = format!("Define it, as with `git config {section}.confine true`.");
            return Err(Error::usage(format!(
                "there is no profile {name}\n{advice}"
            )));
        }
        // A mistyped key must not leave a command with less restraint than was meant.
        let is_known = |found: &&str| KEYS.iter().any(|key| key.eq_ignore_ascii_case(found));
        if let Some(unknown) = found.into_iter().find(|found| !is_known(found)) {
            let known = KEYS.join(", ");
            let message = format!("{section}.{unknown} is no setting; a profile has {known}");
            return Err(Error::usage(message));
        }
        let tools = raw
            .all(&key("tools"))
            .flat_map(|list| list.split([',', ' ']));
        let tools = tools.filter(|tool| !tool.is_empty()).map(String::from);
        let writable = raw.all(&key("writable")).map(home::expand);
        Ok(Self {
            name: name.into(),
            tools: raw.last(&key("tools")).map(|_| tools.collect()),
            confine: raw.flag(&key("confine"))?.unwrap_or(false),
            approve_writes: raw.flag(&key("approveWrites"))?.unwrap_or(false),
            checkpoints: raw.flag(&key("checkpoints"))?.unwrap_or(true),
            writable: writable.collect(),
        })
    }

    pub fn apply(&self, mut words: Vec<OsString>) -> Result<Launch> {
        let program = Path::new(&words[0]).file_name().unwrap_or_default();
        let program = program.to_string_lossy().into_owned();
        let (flags, overrides, confines_itself) = match program.as_str() {
            "claude" => {
                let is_bounded = |tool: &String| !may_write(tool) || FILE_TOOLS.contains(&&**tool);
                let bounded = self.tools.iter().flatten().all(is_bounded);
                (self.claude_flags()?, CLAUDE_OVERRIDES, bounded)
            }
            "codex" => (self.codex_flags(), CODEX_OVERRIDES, true),
            "hermes" => (self.hermes_flags()?, HERMES_OVERRIDES, false),
            _ => (self.no_flags(&program)?, "", false),
        };
        self.refuse_overrides(&words[1..], overrides)?;
        // Hermes's `chat` has its own `--toolsets`, whose default would replace an earlier one.
        let chat = words
            .iter()
            .position(|word| program == "hermes" && word == "chat");
        let at = chat.unwrap_or(0) + 1;
        words.splice(at..at, flags.into_iter().map(OsString::from));
        let confined = (self.confine && !confines_itself).then(|| self.writable.clone());
        Ok(Launch { words, confined })
    }

    fn refuse_overrides(&self, arguments: &[OsString], overrides: &str) -> Result<()> {
        for argument in arguments.iter().take_while(|word| *word != "--") {
            let argument = argument.to_string_lossy();
            let flag = argument.split('=').next().unwrap_or_default();
            let is_set = |name: &str| flag == name || name.len() == 2 && flag.starts_with(name);
            if overrides
                .split(' ')
                .any(|name| !name.is_empty() && is_set(name))
            {
                let name = &self.name;
                let message = format!("{flag} would override the profile {name}; leave one out");
                return Err(Error::usage(message));
            }
        }
        Ok(())
    }

    fn claude_flags(&self) -> Result<Vec<String>> {
        let mut flags = vec!["--restricted".into()];
        if let Some(tools) = &self.tools {
            // `--tools` says nothing about the tools of MCP servers.
            flags.extend([
                "--tools".into(),
                tools.join(","),
                "--strict-mcp-config".into(),
            ]);
        }
        if self.checkpoints {
            // A restricted session does not read the file in which hooks are installed.
            flags.extend(["--settings".into(), claude_settings()?]);
        }
        let mode = if self.approve_writes {
            "default"
        } else {
            "acceptEdits"
        };
        flags.extend(["--permission-mode", mode].map(String::from));
        Ok(flags)
    }

    /// Codex has no list of tools, so all that one can say is whether it writes.
    fn codex_flags(&self) -> Vec<String> {
        let reads_only =
            (self.tools.as_ref()).is_some_and(|all| !all.iter().any(|tool| may_write(tool)));
        let flags = match (reads_only, self.approve_writes) {
            (true, _) => "--sandbox read-only --ask-for-approval never",
            (false, true) => "--sandbox read-only --ask-for-approval on-request",
            (false, false) => "--sandbox workspace-write",
        };
        flags.split(' ').map(String::from).collect()
    }

    fn hermes_flags(&self) -> Result<Vec<String>> {
        self.approve_once("hermes")?;
        let toolsets = self.tools.iter().map(|tools| tools.join(","));
        Ok(toolsets
            .flat_map(|list| ["--toolsets".into(), list])
            .collect())
    }

    fn no_flags(&self, program: &str) -> Result<Vec<String>> {
        self.approve_once(program)?;
        if self.tools.is_some() {
            note!("belay cannot limit the tools of {program}, so it ignores that list.");
        }
        Ok(Vec::new())
    }

    /// For a program that cannot be made to ask before each write.
    fn approve_once(&self, program: &str) -> Result<()> {
        let question = format!("{program} will not ask before it writes. Run it?");
        if !self.approve_writes || terminal::approved(&question) {
            return Ok(());
        }
        let message = format!(
            "The profile {} wants writes approved, and {program} cannot be made to ask.\n\
             Approve the whole run at a terminal, or use another profile.",
            self.name
        );
        Err(Error::refused(Reason::NotApproved, message))
    }
}
