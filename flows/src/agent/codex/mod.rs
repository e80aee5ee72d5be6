//! Codex CLI, as 0.177.3 behaves in `audits/codex`.

mod settings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use toml::Value;

use super::command_line::{CommandLine, Grammar, insert};
use super::event::Event;
use super::install::Syntax;
use super::profile::{Enforcer, Plan, Profile};
use super::{Adapter, Moment, Names, Tools, folder_from, trees};
use crate::error::Result;
use settings::Layers;

pub struct Codex;

/// A hook is given a tool's namespace and name with nothing between them.
const TOOLS: Tools = Tools {
    readers: Names(
        "view_image tool_search web_search list_agent_models request_user_input update_plan \
         create_goal get_goal update_goal \
         list_mcp_resources list_mcp_resource_templates read_mcp_resource \
         spawn_agent multi_agent_v1spawn_agent multi_agent_v1send_input \
         multi_agent_v1wait_agent multi_agent_v1resume_agent multi_agent_v1close_agent",
    ),
    editors: Names("apply_patch"),
};

const GRAMMAR: Grammar = Grammar {
    switches: Names(
        "-h --help -V --version --json --experimental-json --ephemeral --oss --search \
         --strict-config --skip-git-repo-check --no-alt-screen --no-daemon --ignore-rules \
         --last --all --include-non-interactive --uncommitted",
    ),
    valued: Names(
        "-c --config --enable --disable -m --model --local-provider -i --image --color \
         -o --output-last-message --output-schema --thread-source --base --commit --title",
    ),
    optionally_valued: Names(""),
    overrides: Names(
        "-s --sandbox -a --ask-for-approval --full-auto --approve-for-me --yolo \
         --dangerously-bypass-approvals-and-sandbox --add-dir -C --cd --worktree \
         -p --profile --ignore-user-config --trust --dangerously-bypass-hook-trust \
         --cloud --env --remote --remote-auth-token-env",
    ),
    overriding_variables: Names("CODEX_EXEC_SERVER_URL"),
    sessions: Names("exec e review resume fork"),
    other_commands: Names(
        "agents queue sandbox apply a cloud app app-server exec-server remote-control \
         mcp mcp-server plugin features debug doctor update login logout completion \
         archive unarchive delete migrate-rollouts migrate-nfs-db",
    ),
};

/// The settings that `-c` may change: they choose a model, its instructions, or what is shown.
const HARMLESS_SETTINGS: Names = Names(
    "model review_model model_provider model_providers oss_provider openai_base_url service_tier \
     model_reasoning_effort model_reasoning_summary plan_mode_reasoning_effort model_verbosity \
     model_context_window model_auto_compact_token_limit tool_output_token_limit \
     instructions developer_instructions model_instructions_file compact_prompt personality \
     project_doc_max_bytes project_doc_fallback_filenames web_search history tui notice \
     hide_agent_reasoning show_raw_agent_reasoning file_opener \
     analytics feedback otel check_for_update_on_startup",
);

impl Adapter for Codex {
    fn name(&self) -> &'static str {
        "codex"
    }

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn state_folder(&self) -> Result<PathBuf> {
        folder_from("CODEX_HOME", ".codex")
    }

    fn settings_file(&self) -> Result<(PathBuf, Syntax)> {
        Ok((self.state_folder()?.join("hooks.json"), Syntax::Json))
    }

    fn after_install(&self) -> Option<&'static str> {
        Some(
            "Codex skips a hook until you trust it, and `codex exec` does so without a word.\n\
             Start `codex` once, and trust belay's hooks when it asks you to review them.",
        )
    }

    fn events(&self) -> &'static [(&'static str, Moment)] {
        &[
            ("UserPromptSubmit", Moment::TurnBegins),
            ("PreToolUse", Moment::BeforeTool),
            ("PostToolUse", Moment::AfterTool),
            ("Stop", Moment::TurnEnds),
        ]
    }

    /// `cwd` is the folder of this one command, which may be anywhere and can still write to the
    /// session's project. Codex starts the hook in that project.
    fn working_folders(&self, event: &Event) -> Vec<PathBuf> {
        let folders = [event.cwd(), ".".into()].into_iter();
        let in_projects: Vec<_> = folders
            .filter(|folder| trees::repository(folder).is_some())
            .collect();
        match in_projects.is_empty() {
            true => vec![event.cwd()],
            false => in_projects,
        }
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
        refuse_settings(line, profile)?;
        let session = line.session.as_ref().map_or("", |(_, name)| name);
        let interactive = !Names("exec e review").has(session);
        let layers = Layers::find(self.state_folder()?, &plan.trees);
        let ignore_rules = must_ignore_rules(&layers, profile, Names("exec e").has(session))?;

        // Codex has no list of tools, so all that a profile can say is whether it writes.
        let (sandbox, approval) = if profile.reads_only() {
            ("read-only", Some("never"))
        } else if profile.approve_writes && interactive {
            ("read-only", Some("on-request"))
        } else {
            profile.approve_whole_run(&format!("codex {session}"))?;
            ("workspace-write", profile.confine.then_some("never"))
        };
        let mut flags = vec!["--sandbox".to_owned(), sandbox.into()];
        let mut settings = self.settings_for(plan, &layers)?;
        match approval {
            Some(policy) if interactive => {
                flags.extend(["--ask-for-approval".into(), policy.into()])
            }
            // `exec` ignores that flag, but not the setting.
            Some(policy) => settings.push(("approval_policy", policy.into())),
            None => {}
        }
        let is_given = |flag| line.values(Names(flag)).next().is_some();
        // The shared server would run the commands, and go on once the task's lock is free.
        if interactive && !is_given("--no-daemon") {
            flags.push("--no-daemon".into());
        }
        for (key, value) in settings.into_iter().filter(|(key, _)| !profile.allows(key)) {
            flags.extend(["-c".into(), format!("{key}={value}")]);
        }
        if ignore_rules && !is_given("--ignore-rules") {
            insert(words, line.after_session(), ["--ignore-rules"]);
        }
        insert(words, 1, flags);
        Ok(Enforcer::AgentSandbox)
    }
}

impl Codex {
    /// Values for the settings by which one of Codex's files could widen the sandbox.
    fn settings_for(&self, plan: &Plan, layers: &Layers) -> Result<Vec<(&'static str, Value)>> {
        let profile = plan.profile;
        let as_text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let writable: Vec<_> = plan.writable.iter().map(as_text).collect();
        let mut settings = vec![
            // The other reviewer is a model, which would approve in the user's place.
            ("approvals_reviewer", "user".into()),
            ("sandbox_workspace_write.writable_roots", writable.into()),
            ("sandbox_workspace_write.network_access", false.into()),
        ];
        if profile.confine {
            settings.push(("sandbox_workspace_write.exclude_slash_tmp", true.into()));
        }
        if profile.uses_installed_hooks(self) {
            settings.push(("features.hooks", true.into()));
        }
        // These bring tools that run outside the sandbox.
        if profile.limits_writes() {
            settings.push(("features.plugins", false.into()));
            settings.push(("features.apps", false.into()));
            let servers = layers.disabled_mcp_servers()?;
            if !servers.is_empty() {
                settings.push(("mcp_servers", servers.into()));
            }
        }
        Ok(settings)
    }
}

/// Checks what `-c`, `--enable` and `--disable` set, which would win over belay's own values.
fn refuse_settings(line: &CommandLine, profile: &Profile) -> Result<()> {
    for setting in line.values(Names("-c --config")) {
        let key = setting.split('=').next().unwrap_or_default().trim();
        if !HARMLESS_SETTINGS.has(key.split('.').next().unwrap_or_default()) {
            let name = &profile.name;
            let problem = format!("the setting {key} could override the profile {name}");
            profile.refuse_unless_allowed(key, &problem)?;
        }
    }
    for feature in line.values(Names("--enable")) {
        profile.refuse_unknown(&format!("features.{feature}"))?;
    }
    for feature in line.values(Names("--disable")) {
        if feature.contains("hooks") {
            profile.refuse_override(&format!("features.{feature}"))?;
        }
    }
    Ok(())
}

/// A command that one of the user's rules allows runs outside the sandbox, with no question.
/// Only `exec` can ignore the rules, and it then ignores those that forbid a command too.
fn must_ignore_rules(layers: &Layers, profile: &Profile, can_ignore: bool) -> Result<bool> {
    if profile.allows("rules") {
        return Ok(false);
    }
    let rules = layers.rules()?;
    let ignore = can_ignore && !rules.restrict;
    if let Some(file) = rules
        .allowing
        .as_deref()
        .map(Path::display)
        .filter(|_| !ignore)
    {
        let problem = format!(
            "an allow rule in {file} would run commands outside the sandbox of the profile {}",
            profile.name
        );
        profile.refuse_unless_allowed("rules", &problem)?;
    }
    Ok(ignore)
}
