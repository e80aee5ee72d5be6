//! The keeper: the command's parent, which outlasts belay just long enough to end it.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{WaitOptions, setsid, wait};

use super::family::{self, Family};
use super::{Ending, confine, relay};
use crate::error::{Context, Result};
use crate::terminal::note;

/// How long a process has between SIGTERM and SIGKILL.
const GRACE: Duration = Duration::from_secs(2);

enum Event {
    Signal(i32),
    TimedOut,
    BelayGone,
}

/// What belay tells its keeper.
#[derive(clap::Args)]
#[group(skip)]
pub struct Orders {
    /// The socket to watch, and to report the ending on.
    line: RawFd,
    #[arg(long)]
    timeout: Option<humantime::Duration>,
    /// With any, the command can write nowhere else.
    #[arg(long)]
    writable: Vec<PathBuf>,
    #[arg(last = true, required = true)]
    words: Vec<OsString>,
}

/// False if belay was no longer there to be told how the command ended.
pub fn supervise_command(orders: &Orders) -> Result<bool> {
    // SAFETY: belay opened this descriptor for the keeper, and nothing else here uses it.
    let line = unsafe { UnixStream::from_raw_fd(orders.line) };
    fcntl_setfd(&line, FdFlags::CLOEXEC).context("only `belay run` can start a keeper")?;
    let ending = watch(&line, orders).unwrap_or_else(|error| {
        note!("{error}");
        Ending::NotStarted(1)
    });
    Ok(serde_json::to_writer(&line, &ending).is_ok())
}

/// The command's process id, or why there is none.
fn start(orders: &Orders) -> Result<std::result::Result<u32, Ending>> {
    let confined = !orders.writable.is_empty();
    let rules = confined.then(|| confine::Rules::allowing(&orders.writable));
    let mut rules = rules.transpose()?;
    let prepare = move || {
        if let Some(Err(error)) = rules.take().map(confine::Rules::enforce) {
            note!("{error}");
            return Err(io::Error::from_raw_os_error(libc::ECANCELED));
        }
        family::die_with_parent()
    };
    let mut command = Command::new(&orders.words[0]);
    // SAFETY: the keeper has no second thread yet, so the forked child may do anything.
    unsafe { command.args(&orders.words[1..]).pre_exec(prepare) };
    Ok(command.spawn().map(|child| child.id()).map_err(|error| {
        note!("error: cannot run {}: {error}", orders.words[0].display());
        Ending::NotStarted(match error.raw_os_error() {
            Some(libc::ECANCELED) => 1,
            Some(libc::ENOENT) => 127,
            _ => 126,
        })
    }))
}

fn watch(line: &UnixStream, orders: &Orders) -> Result<Ending> {
    let (belay, family) = (parent_id(), Family::adopt());
    let mut line = line.try_clone().context("cannot watch belay")?;
    let mut signals = relay::listen()?;
    let child = match start(orders)? {
        Ok(child) => child,
        Err(ending) => return Ok(ending),
    };
    // A signal for belay's whole group, even SIGKILL, must not reach the keeper.
    let _ = setsid();

    let (on_signal, events) = mpsc::channel();
    let (on_timeout, on_close) = (on_signal.clone(), on_signal.clone());
    thread::spawn(move || {
        let mut signals = signals.forever();
        signals.try_for_each(|signal| on_signal.send(Event::Signal(signal.si_signo)))
    });
    thread::spawn(move || {
        let _ = line.read_to_end(&mut Vec::new());
        on_close.send(Event::BelayGone)
    });
    if let Some(timeout) = orders.timeout {
        thread::spawn(move || {
            thread::sleep(*timeout);
            on_timeout.send(Event::TimedOut)
        });
    }
    loop {
        match events.recv().unwrap_or(Event::BelayGone) {
            Event::Signal(libc::SIGCHLD) => match reap(child, belay) {
                // What it meant to leave running, such as a build daemon, is left.
                Some(ending @ Ending::Exited(_)) => return Ok(ending),
                Some(ending) => {
                    family.end(None, GRACE);
                    return Ok(ending);
                }
                None => {}
            },
            Event::Signal(signal) => relay::send(child, signal),
            Event::TimedOut => {
                family.end(Some(child), GRACE);
                relay::send(belay, libc::SIGCONT);
                return Ok(Ending::TimedOut);
            }
            // The lock is free already, so there is no time for grace.
            Event::BelayGone => {
                family.end(Some(child), Duration::ZERO);
                return Ok(Ending::Killed(libc::SIGKILL));
            }
        }
    }
}

/// Collects what has ended. Belay stops and goes on with the command, which is what its shell sees.
fn reap(child: u32, belay: u32) -> Option<Ending> {
    let changes = WaitOptions::NOHANG | WaitOptions::UNTRACED | WaitOptions::CONTINUED;
    while let Ok(Some((process, status))) = wait(changes) {
        if process.as_raw_pid().unsigned_abs() != child {
            continue;
        }
        if parent_id() == belay {
            let stopped = status.stopped();
            relay::send(
                belay,
                if stopped {
                    libc::SIGSTOP
                } else {
                    libc::SIGCONT
                },
            );
        }
        let exited = status.exit_status().map(|code| Ending::Exited(code as u8));
        if let Some(ending) = exited.or(status.terminating_signal().map(Ending::Killed)) {
            return Some(ending);
        }
    }
    None
}
