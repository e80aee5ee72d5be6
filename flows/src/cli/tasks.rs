//! The verbs that work on tasks.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use crate::agent::{self, Agent, Profile};
use crate::error::Result;
use crate::task::process::{self, Confinement, Launch};
use crate::task::{self, Name, Run};
use crate::workspace::Workspace;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Begin a task in a worktree of its own, and print its folder
    Start {
        /// The task's name; its branch is belay/NAME
        name: Name,
        /// Work in this checkout instead, after a checkpoint
        #[arg(long)]
        in_place: bool,
    },
    /// Commit the task's own changes as work in progress
    Wip {
        /// What follows "wip(agent): " in the message
        #[arg(short, long, value_name = "TEXT", value_parser = some_text, allow_hyphen_values = true)]
        message: String,
        /// Accept the work of a run that was killed or timed out
        #[arg(long)]
        resume: bool,
        /// Commit only these files and folders
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Print the change that landing a task would make
    Show {
        /// The task
        name: Name,
        /// List the files, with how much each changes
        #[arg(long)]
        stat: bool,
    },
    /// Bring a task up to its base branch
    Sync {
        /// The task
        name: Name,
    },
    /// Squash a task's work into one checked commit, and end the task
    Land {
        /// The task
        name: Name,
        /// The commit's message
        #[arg(short, long, value_name = "TEXT", value_parser = some_text, allow_hyphen_values = true)]
        message: String,
        /// Accept the work of a run that was killed or timed out
        #[arg(long)]
        resume: bool,
    },
    /// End a task without landing it, keeping its work recoverable
    Drop {
        /// The task
        name: Name,
    },
    /// Show what would leave, and push the current branch once approved
    Publish {
        /// Approve without a terminal, by the id of the head commit
        #[arg(long, value_name = "COMMIT")]
        approve: Option<String>,
        /// Then open a pull request with gh
        #[arg(long)]
        pr: bool,
    },
    /// Run a command in a task's folder, after a checkpoint and under the lock
    Run {
        /// The task; an unknown name starts one in place
        name: Name,
        /// Apply the settings under belay.profile.PROFILE
        #[arg(long)]
        profile: Option<String>,
        /// End the command after this long, and exit 124
        #[arg(long, value_name = "DURATION", value_parser = duration)]
        timeout: Option<Duration>,
        /// The program and its arguments
        #[arg(last = true, required = true, value_name = "CMD")]
        words: Vec<OsString>,
    },
    /// Take a checkpoint before each of an agent's writes and shell commands
    #[command(subcommand)]
    Hook(Hook),
    #[command(name = process::KEEPER, hide = true)]
    Keep {
        name: Name,
        #[command(flatten)]
        orders: process::Orders,
    },
}

#[derive(clap::Subcommand)]
pub enum Hook {
    /// Answer the Claude Code event on standard input
    Claude,
    /// Answer the Codex event on standard input
    Codex,
    /// Answer the Hermes event on standard input
    Hermes,
    /// Add the hooks to an agent's settings
    Install { agent: Agent },
    /// Take the hooks out of an agent's settings
    Uninstall { agent: Agent },
}

fn some_text(text: &str) -> std::result::Result<String, &'static str> {
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    text.map(String::from).ok_or("say what changed")
}

/// `5m`, `1h 30m`, or a number of seconds.
fn duration(text: &str) -> std::result::Result<Duration, &'static str> {
    let parsed = humantime::parse_duration(text);
    let parsed = parsed.or_else(|_| humantime::parse_duration(&format!("{text}s")));
    let duration = parsed.ok().filter(|duration| !duration.is_zero());
    duration.ok_or("give a time above zero, such as 90s or 5m")
}

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Start { name, in_place } => {
            let here = Workspace::current()?;
            let folder = task::start(&here, &name, in_place)?;
            let line = [folder.as_os_str().as_encoded_bytes(), b"\n"].concat();
            let _ = std::io::stdout().write_all(&line);
            task::set_up(&here, &name)?;
        }
        Command::Wip {
            message,
            resume,
            paths,
        } => task::wip(&Workspace::current()?, &message, &paths, resume)?,
        Command::Land {
            name,
            message,
            resume,
        } => task::land(&Workspace::current()?, &name, &message, resume)?,
        Command::Show { name, stat } => {
            super::print(&task::show(&Workspace::current()?, &name, stat)?[..])?;
        }
        Command::Sync { name } => task::sync(&Workspace::current()?, &name)?,
        Command::Drop { name } => task::drop_task(&Workspace::current()?, &name)?,
        Command::Publish { approve, pr } => {
            task::publish(&Workspace::recovered()?, approve.as_deref(), pr)?;
        }
        Command::Run {
            name,
            profile,
            timeout,
            words,
        } => {
            let workspace = Workspace::current()?;
            let profile = profile.map(|name| Profile::load(&workspace.settings, &name));
            let profile = profile.transpose()?;
            let run = Run {
                checkpoint: profile.as_ref().is_none_or(|profile| profile.checkpoints),
                launch: match profile {
                    Some(profile) => {
                        profile.apply(words, &workspace, &task::folder_of(&workspace, &name)?)?
                    }
                    None => Launch {
                        words,
                        confinement: Confinement::None,
                    },
                },
                timeout,
            };
            return Ok(task::run(&workspace, &name, &run)?.exit_code());
        }
        Command::Hook(Hook::Claude) => return agent::answer(Agent::Claude),
        Command::Hook(Hook::Codex) => return agent::answer(Agent::Codex),
        Command::Hook(Hook::Hermes) => return agent::answer(Agent::Hermes),
        Command::Hook(Hook::Install { agent }) => agent::install(agent)?,
        Command::Hook(Hook::Uninstall { agent }) => agent::uninstall(agent)?,
        Command::Keep { name, orders } => {
            task::run_supervisor(&Workspace::current()?, &name, &orders)?
        }
    }
    Ok(ExitCode::SUCCESS)
}
