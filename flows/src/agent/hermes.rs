//! Hermes Agent, after the source of 0.19.0.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::{Value, json};

use super::command_line::{CommandLine, Grammar, insert};
use super::event::Event;
use super::install::{self, Syntax};
use super::profile::{Enforcer, Plan};
use super::{Adapter, Moment, Names, Tools, folder_from};
use crate::error::{Error, Result};
use crate::home;
use crate::terminal::say;

pub struct Hermes;

/// In seconds, and the most that Hermes accepts.
const HOOK_TIMEOUT: u32 = 300;

/// The last line of `readers` names the toolsets that hold nothing else, which a profile may list.
const TOOLS: Tools = Tools {
    readers: Names(
        "read_file search_files read_terminal web_search web_extract x_search \
         vision_analyze video_analyze skills_list skill_view session_search \
         todo memory clarify delegate_task kanban_show kanban_list kanban_attachments \
         browser_snapshot browser_get_images browser_vision browser_scroll \
         ha_list_entities ha_get_state ha_list_services \
         web search vision video delegation",
    ),
    editors: Names("write_file patch"),
};

const GRAMMAR: Grammar = Grammar {
    switches: Names(
        "-h --help -V --version -v --verbose -Q --quiet -w --worktree --checkpoints \
         --accept-hooks --yolo --pass-session-id --ignore-rules --no-restore-cwd \
         --tui --cli --dev",
    ),
    valued: Names(
        "-q --query -z --oneshot -m --model --provider -s --skills -r --resume \
         --image --max-turns --source --usage-file",
    ),
    optionally_valued: Names("-c --continue"),
    // Another of Hermes's own profiles has other settings, which may lack the hooks.
    overrides: Names("-t --toolsets --safe-mode --ignore-user-config -p --profile"),
    overriding_variables: Names("HERMES_SAFE_MODE HERMES_IGNORE_USER_CONFIG"),
    sessions: Names("chat"),
    // Hermes takes no prompt as an operand, so `restrict` treats any operand as a subcommand.
    other_commands: Names(""),
};

impl Adapter for Hermes {
    fn name(&self) -> &'static str {
        "hermes"
    }

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    /// The folder of the profile that `HERMES_HOME` names, or else of the active one.
    fn state_folder(&self) -> Result<PathBuf> {
        let root = folder_from("HERMES_HOME", ".hermes")?;
        if root
            .parent()
            .is_some_and(|above| above.ends_with("profiles"))
        {
            return Ok(root);
        }
        let marker = root.join("active_profile");
        let active = fs::read_to_string(&marker).unwrap_or_default();
        let active = active.trim().to_lowercase();
        if active.is_empty() || active == "default" {
            return Ok(root);
        }
        let folder = root.join("profiles").join(&active);
        if Path::new(&active).file_name() == Some(active.as_ref()) && folder.is_dir() {
            return Ok(folder);
        }
        Err(Error::failed(format!(
            "{} names the Hermes profile {active:?}, which does not exist\n\
             Choose one with `hermes profile use`.",
            marker.display()
        )))
    }

    fn settings_file(&self) -> Result<(PathBuf, Syntax)> {
        Ok((self.state_folder()?.join("config.yaml"), Syntax::Yaml))
    }

    fn after_install(&self) -> Option<&'static str> {
        Some("Hermes asks before it first runs a hook, unless it is given --accept-hooks.")
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        &[
            ("pre_tool_call", Moment::BeforeTool),
            ("post_tool_call", Moment::AfterTool),
            ("on_session_end", Moment::TurnEnds),
        ]
    }

    fn hook_entry(&self, command: &str, moment: Moment) -> Value {
        let mut entry = json!({"command": command, "timeout": HOOK_TIMEOUT});
        if moment == Moment::BeforeTool {
            // Otherwise the tool runs when belay is missing or too slow.
            entry["fail_closed"] = true.into();
        }
        entry
    }

    /// `cwd` is only where Hermes was started. Under `-w` and in its gateway, the tools work in
    /// `TERMINAL_CWD`, of which Hermes ignores a relative value such as `auto`.
    fn working_folders(&self, event: &Event) -> Vec<PathBuf> {
        let configured = std::env::var("TERMINAL_CWD").unwrap_or_default();
        let configured = Some(home::expand(configured.trim())).filter(|path| path.is_absolute());
        vec![configured.unwrap_or_else(|| event.cwd())]
    }

    fn completed(&self, event: &Event) -> bool {
        event.extra["completed"] == true && event.extra["interrupted"] != true
    }

    fn block(&self, reason: &str) -> ExitCode {
        say!("{}", json!({"decision": "block", "reason": reason}));
        ExitCode::SUCCESS
    }

    fn notice(&self, _message: &str) -> Option<Value> {
        None
    }

    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn restrict(
        &self,
        plan: &Plan,
        line: &CommandLine,
        words: &mut Vec<OsString>,
    ) -> Result<Enforcer> {
        let profile = plan.profile;
        let mut flags = Vec::new();
        if let Some(tools) = &profile.tools {
            if tools.is_empty() {
                return Err(Error::usage(format!(
                    "the profile {} lists no tools, which Hermes takes to mean its usual ones\n\
                     List a harmless toolset, such as `todo`.",
                    profile.name
                )));
            }
            // Such as `gateway` or `cron`, which take their toolsets from the settings.
            if let (None, Some(command)) = (&line.session, line.operands.first()) {
                profile.refuse_override(command)?;
            }
            flags.extend(["--toolsets".to_owned(), tools.join(",")]);
        }
        // A resumed session goes back to the folder that it was started in.
        let resumes = Names("-r --resume -c --continue");
        if line.values(resumes).next().is_some() {
            flags.push("--no-restore-cwd".into());
        }
        profile.approve_whole_run(self.name())?;
        // `chat` has its own `--toolsets`, whose default can replace one that comes before it.
        insert(words, line.after_session(), flags);
        Ok(Enforcer::Belay {
            hooked: install::is_installed(self),
        })
    }
}
