//! The life of a task's command.
//!
//! Belay starts a keeper, a second belay process, and the keeper starts the command. The command
//! stays in belay's process group, so the terminal treats it as if belay were not there. The keeper
//! leaves that group and watches a socket: however belay ends, the socket closes, and the keeper
//! ends the command and its descendants.

mod confine;
mod family;
mod keeper;
mod relay;

use std::ffi::OsString;
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};
use rustix::io::{FdFlags, fcntl_setfd};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub use keeper::{Orders, supervise_command};

use crate::error::{Context, Result};
use crate::git::command_in;
use crate::home::{Home, path_variable, temporary_folder};
use crate::terminal::note;
use family::Family;

/// The hidden verb that makes belay a keeper.
pub const KEEPER: &str = "keep-command";

pub struct Launch {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    pub confinement: Confinement,
}

/// What keeps a command's writes in. A confined command gets a temporary folder of its own.
pub enum Confinement {
    None,
    /// The command is an agent that sandboxes what it runs.
    OwnSandbox,
    /// It may write to these paths besides the task's folder.
    Landlock(Vec<PathBuf>),
}

pub struct Prepared<'a> {
    launch: &'a Launch,
    folder: &'a Path,
    /// A confined command's own temporary folder.
    scratch: Option<TempDir>,
}

impl Launch {
    /// Fails, before anything has changed, if the confinement cannot be enforced here.
    pub fn prepare<'a>(&'a self, folder: &'a Path) -> Result<Prepared<'a>> {
        if let Confinement::Landlock(writable) = &self.confinement {
            confine::Rules::allowing(writable)?;
        }
        let confined = !matches!(self.confinement, Confinement::None);
        let scratch = confined.then(temporary_folder).transpose()?;
        Ok(Prepared {
            launch: self,
            folder,
            scratch,
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Ending {
    Exited(u8),
    /// It exited, but because it was told to.
    Stopped(u8),
    Killed(i32),
    TimedOut,
    NotStarted(u8),
}

impl Ending {
    /// The status that a shell would give the command.
    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(match self {
            Self::Exited(code) | Self::Stopped(code) | Self::NotStarted(code) => code,
            Self::TimedOut => 124,
            Self::Killed(signal) => {
                if signal == SIGINT {
                    // A script stops at Ctrl-C only if the command that it waited for died of it.
                    let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
                }
                128 + signal as u8
            }
        })
    }
}

pub fn supervise(prepared: Prepared, task: &str, timeout: Option<Duration>) -> Result<Ending> {
    let (mut line, keepers_end) = UnixStream::pair().context("cannot create a socket")?;
    fcntl_setfd(&keepers_end, FdFlags::empty()).context("cannot hand over a socket")?;
    let belay = std::env::current_exe().context("cannot find belay's own program")?;
    let mut keeper = command_in(prepared.folder, belay);
    keeper.args([KEEPER, task, &keepers_end.as_raw_fd().to_string()]);
    if let Some(timeout) = timeout {
        keeper.arg(format!("--timeout={}", humantime::format_duration(timeout)));
    }
    if let Some(scratch) = &prepared.scratch {
        if let Confinement::Landlock(extra) = &prepared.launch.confinement {
            let extra = extra.iter().map(AsRef::as_ref);
            for path in [prepared.folder, scratch.path()].into_iter().chain(extra) {
                keeper.arg("--writable").arg(path);
            }
        }
        keeper.env("TMPDIR", scratch.path());
    }
    keeper.arg("--").args(&prepared.launch.words);
    // A relative BELAY_HOME would name another folder from the task's.
    if path_variable("BELAY_HOME").is_some() {
        keeper.env("BELAY_HOME", Home::locate()?.path());
    }

    let family = Family::adopt();
    let mut signals = relay::listen()?;
    let mut keeper = keeper.spawn().context("cannot start belay's keeper")?;
    drop(keepers_end);
    let mut received = Vec::new();
    for signal in signals.forever() {
        received.push(signal.si_signo);
        if !matches!(keeper.try_wait(), Ok(None)) {
            break;
        }
        relay::pass_on(&signal, keeper.id());
    }

    let mut report = Vec::new();
    let _ = line.read_to_end(&mut report);
    let got = |signals: [i32; 2]| signals.iter().any(|signal| received.contains(signal));
    Ok(match serde_json::from_slice(&report) {
        // Many programs take Ctrl-C as "cancel this line" and go on to finish well.
        Ok(Ending::Exited(code))
            if got([SIGTERM, SIGHUP]) || code != 0 && got([SIGINT, SIGQUIT]) =>
        {
            Ending::Stopped(code)
        }
        Ok(Ending::TimedOut) => {
            note!("belay: {task} timed out, and its command was ended");
            Ending::TimedOut
        }
        Ok(ending) => ending,
        Err(_) => {
            family.end(None, Duration::ZERO);
            Ending::Killed(SIGKILL)
        }
    })
}
