//! Claude Code, after its tools reference and CLI reference. `--restricted` needs 2.1.248.

use std::ffi::OsString;
use std::path::PathBuf;

use serde_json::json;

use super::command_line::{CommandLine, Grammar, insert};
use super::install::{self, Syntax};
use super::profile::{Enforcer, Plan};
use super::{Adapter, Moment, Names, Tools, folder_from};
use crate::error::Result;
use crate::home;

pub struct Claude;

/// `Skill` is no reader, since loading a skill can run its commands.
const TOOLS: Tools = Tools {
    readers: Names(
        "Read Grep Glob LS LSP NotebookRead WebFetch WebSearch ToolSearch \
         ListMcpResourcesTool ReadMcpResourceTool ReadMcpResourceDirTool WaitForMcpServers \
         ListPlugins ListSkills SearchPlugins SearchSkills SuggestPluginInstall SuggestSkills \
         TodoRead TodoWrite TaskCreate TaskGet TaskList TaskUpdate \
         TaskOutput TaskStop BashOutput KillShell EnterPlanMode ExitPlanMode \
         AskUserQuestion PushNotification SendUserFile SendUserMessage SendFeedback \
         ReportFindings ShareOnboardingGuide StructuredOutput EndConversation \
         Agent Task ListAgents SendMessage SubagentHandback \
         CronCreate CronDelete CronList ScheduleWakeup RemoteTrigger",
    ),
    editors: Names("Edit MultiEdit Write NotebookEdit"),
};

const GRAMMAR: Grammar = Grammar {
    switches: Names(
        "-p --print -c --continue -h --help -v --version --verbose --fork-session --ide \
         --no-chrome --no-session-persistence --restricted --strict-mcp-config --brief \
         --disable-slash-commands --ax-screen-reader --include-partial-messages \
         --include-hook-events --replay-user-messages --forward-subagent-text \
         --exclude-dynamic-system-prompt-sections",
    ),
    valued: Names(
        "--model --fallback-model --advisor --effort --autocompact --betas -n --name --session-id \
         --system-prompt --system-prompt-file --system-prompt-snapshot \
         --append-system-prompt --append-system-prompt-file \
         --append-subagent-system-prompt --append-subagent-system-prompt-file \
         --input-format --output-format --json-schema --max-turns --max-budget-usd \
         --disallowedTools --disallowed-tools --permission-prompts --debug-file",
    ),
    optionally_valued: Names("-r --resume -d --debug --from-pr --prompt-suggestions"),
    overrides: Names(
        "--tools --allowedTools --allowed-tools --permission-mode --permission-prompt-tool \
         --dangerously-skip-permissions --allow-dangerously-skip-permissions \
         --settings --setting-sources --bare --safe-mode --add-dir -w --worktree \
         --mcp-config --plugin-dir --plugin-url --agent --agents --chrome --channels \
         --dangerously-load-development-channels \
         --bg --background --exec --tmux --teammate-mode --desktop \
         --cloud --remote --environment --teleport --remote-control --rc",
    ),
    overriding_variables: Names("CLAUDE_CODE_SIMPLE CLAUDE_CODE_SAFE_MODE"),
    sessions: Names(""),
    other_commands: Names(
        "agents attach respawn daemon remote-control rc self-hosted-runner gateway mcp \
         ultrareview",
    ),
};

impl Adapter for Claude {
    fn name(&self) -> &'static str {
        "claude"
    }

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn state_folder(&self) -> Result<PathBuf> {
        folder_from("CLAUDE_CONFIG_DIR", ".claude")
    }

    fn state_paths(&self) -> Result<Vec<PathBuf>> {
        let account = Some(home::expand("~/.claude.json")).filter(|file| file.is_file());
        Ok([self.state_folder()?].into_iter().chain(account).collect())
    }

    fn settings_file(&self) -> Result<(PathBuf, Syntax)> {
        Ok((self.state_folder()?.join("settings.json"), Syntax::Json))
    }

    fn after_install(&self) -> Option<&'static str> {
        None
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        &[
            ("UserPromptSubmit", Moment::TurnBegins),
            ("PreToolUse", Moment::BeforeTool),
            ("PostToolUse", Moment::AfterTool),
            ("PostToolUseFailure", Moment::AfterTool),
            ("Stop", Moment::TurnEnds),
        ]
    }

    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn restrict(
        &self,
        plan: &Plan,
        _line: &CommandLine,
        words: &mut Vec<OsString>,
    ) -> Result<Enforcer> {
        let profile = plan.profile;
        // A restricted session reads none of the settings files that could widen it.
        let mut flags = vec!["--restricted".to_owned()];
        if let Some(tools) = &profile.tools {
            flags.extend(["--tools".into(), tools.join(",")]);
        }
        if profile.limits_writes() && !profile.allows("mcp_servers") {
            flags.push("--strict-mcp-config".into());
        }
        if profile.checkpoints {
            let settings = json!({ "hooks": install::own_hooks(self)? });
            flags.extend(["--settings".into(), settings.to_string()]);
        }
        let mode = match profile.approve_writes {
            true => "default",
            false => "acceptEdits",
        };
        flags.extend(["--permission-mode".into(), mode.into()]);
        insert(words, 1, flags);

        // `--restricted` keeps the editors within the working folder.
        let is_bounded = |tool: &String| TOOLS.readers.has(tool) || TOOLS.editors.has(tool);
        Ok(match profile.tools.iter().flatten().all(is_bounded) {
            true => Enforcer::AgentTools,
            false => Enforcer::Belay {
                hooked: profile.checkpoints,
            },
        })
    }
}
