//! Profiles: what a command may do, turned into an agent's own flags or enforced by belay.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::command_line::CommandLine;
use super::{Adapter, adapters, install};
use crate::error::{Context, Error, Reason, Result};
use crate::home;
use crate::settings::Settings;
use crate::task::process::{Confinement, Launch};
use crate::terminal::{self, note};
use crate::workspace::Workspace;

const KEYS: [&str; 6] = [
    "tools",
    "confine",
    "approveWrites",
    "checkpoints",
    "writable",
    "allow",
];

pub struct Profile {
    pub(super) name: String,
    /// `None` leaves the choice to the agent.
    pub(super) tools: Option<Vec<String>>,
    pub(super) confine: bool,
    pub(super) approve_writes: bool,
    pub checkpoints: bool,
    writable: Vec<PathBuf>,
    /// An agent's flags and settings that the user vouches for.
    allowed: Vec<String>,
}

/// A profile, and where it is about to be applied.
pub(super) struct Plan<'a> {
    pub profile: &'a Profile,
    /// The task's folder, and the checkout that belay was started in.
    pub trees: [&'a Path; 2],
    /// The profile's `writable`, as full paths.
    pub writable: Vec<PathBuf>,
}

/// Who can keep the command's writes within the task's folder.
pub(super) enum Enforcer {
    /// The agent's flags, when none of its tools runs a command.
    AgentTools,
    /// The agent's own sandbox, which cannot start under Landlock.
    AgentSandbox,
    Belay {
        /// Whether the agent will run belay's hooks, which are then confined with it.
        hooked: bool,
    },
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
        let list = |last| {
            let key = key(last);
            let items = raw.all(&key).flat_map(|list| list.split([',', ' ']));
            let items = items.filter(|item| !item.is_empty());
            items.map(String::from).collect::<Vec<_>>()
        };
        let writable = raw.all(&key("writable")).map(home::expand);
        Ok(Self {
            name: name.into(),
            tools: raw.last(&key("tools")).map(|_| list("tools")),
            confine: raw.flag(&key("confine"))?.unwrap_or(false),
            approve_writes: raw.flag(&key("approveWrites"))?.unwrap_or(false),
            checkpoints: raw.flag(&key("checkpoints"))?.unwrap_or(true),
            writable: writable.collect(),
            allowed: list("allow"),
        })
    }

    /// How to start `words` under this profile in `folder`, the folder of a task of `workspace`.
    pub fn apply(
        &self,
        mut words: Vec<OsString>,
        workspace: &Workspace,
        folder: &Path,
    ) -> Result<Launch> {
        let program = Path::new(&words[0]).file_name().unwrap_or_default();
        let program = program.to_string_lossy().into_owned();
        let plan = Plan {
            profile: self,
            trees: [folder, &workspace.tree.root],
            writable: self.writable.iter().map(|path| folder.join(path)).collect(),
        };
        let agent = adapters().find(|agent| agent.name() == program);
        let enforcer = match agent {
            Some(agent) => {
                let line = CommandLine::read(&words, agent.grammar(), self)?;
                agent.restrict(&plan, &line, &mut words)?
            }
            None => self.restrict_other(&program)?,
        };
        let confinement = match enforcer {
            _ if !self.confine => Confinement::None,
            Enforcer::AgentTools => Confinement::None,
            Enforcer::AgentSandbox => {
                create_missing(&plan.writable)?;
                Confinement::OwnSandbox
            }
            Enforcer::Belay { hooked } => {
                let mut writable = plan.writable;
                create_missing(&writable)?;
                if hooked {
                    self.warn_of_blocking_hooks(&writable, workspace.home.path());
                }
                if let Some(agent) = agent {
                    let state = agent.state_paths()?;
                    create_missing(&state)?;
                    writable.extend(state);
                }
                Confinement::Landlock(writable)
            }
        };
        Ok(Launch { words, confinement })
    }

    fn restrict_other(&self, program: &str) -> Result<Enforcer> {
        self.approve_whole_run(program)?;
        if self.tools.is_some() {
            note!("belay cannot limit the tools of {program}, so it ignores that list.");
        }
        Ok(Enforcer::Belay { hooked: false })
    }

    fn warn_of_blocking_hooks(&self, writable: &[PathBuf], home: &Path) {
        let mut writable = writable.iter().flat_map(|path| path.canonicalize());
        if !writable.any(|path| home.starts_with(path)) {
            let (home, name) = (home.display(), &self.name);
            note!(
                "belay's hooks cannot save a checkpoint in {home}, so they will block every write.\n\
                 Add that folder to belay.profile.{name}.writable."
            );
        }
    }

    /// Whether it lists tools, and all are known to write nothing, whichever agent they are of.
    pub(super) fn reads_only(&self) -> bool {
        let is_reader = |tool: &String| adapters().any(|agent| agent.tools().readers.has(tool));
        let tools = self.tools.as_ref();
        tools.is_some_and(|tools| tools.iter().all(is_reader))
    }

    /// Whether it limits anything that a tool from an MCP server could get round.
    pub(super) fn limits_writes(&self) -> bool {
        self.tools.is_some() || self.confine || self.approve_writes
    }

    /// Whether the agent's settings hold belay's hooks, and this profile wants them to run.
    pub(super) fn uses_installed_hooks(&self, agent: &dyn Adapter) -> bool {
        self.checkpoints && install::is_installed(agent)
    }

    pub(super) fn allows(&self, name: &str) -> bool {
        self.allowed.iter().any(|allowed| allowed == name)
    }

    pub(super) fn refuse_override(&self, name: &str) -> Result<()> {
        let problem = format!("{name} would override the profile {}", self.name);
        self.refuse_unless_allowed(name, &problem)
    }

    pub(super) fn refuse_unknown(&self, name: &str) -> Result<()> {
        let profile = &self.name;
        let problem = format!("belay does not know whether {name} overrides the profile {profile}");
        self.refuse_unless_allowed(name, &problem)
    }

    pub(super) fn refuse_unless_allowed(&self, name: &str, problem: &str) -> Result<()> {
        if self.allows(name) {
            return Ok(());
        }
        let key = format!("belay.profile.{}.allow", self.name);
        let words = ["git", "config", "--add", "--", &key, name];
        let command = shlex::try_join(words).context(name)?;
        Err(Error::usage(format!(
            "{problem}\nLeave it out, or accept it with `{command}`."
        )))
    }

    /// Under `approveWrites`, asks once for a program that cannot be made to ask before each write.
    pub(super) fn approve_whole_run(&self, program: &str) -> Result<()> {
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

/// A sandbox can only open up a path that exists, so a missing one is made a folder.
fn create_missing(paths: &[PathBuf]) -> Result<()> {
    for path in paths.iter().filter(|path| !path.exists()) {
        let shown = path.display();
        home::create_folder(path).context(format_args!("cannot create the writable {shown}"))?;
        note!("Created the folder {shown}, for the command to write in.");
    }
    Ok(())
}
