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
use rustix::process::{WaitOptions, setpgid, wait};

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

/// Runs `words`, confined if anything is `writable`, and reports the ending on the socket `line`.
pub fn keep(
    line: RawFd,
    timeout: Option<Duration>,
    writable: &[PathBuf],
    words: &[OsString],
) -> Result<()> {
    // SAFETY: belay opened this descriptor for the keeper, and nothing else here uses it.
    let line = unsafe { UnixStream::from_raw_fd(line) };
    fcntl_setfd(&line, FdFlags::CLOEXEC).context("only `belay run` can start a keeper")?;
    let ending = watch(&line, timeout, writable, words).unwrap_or_else(|error| {
        note!("{error}");
        Ending::NotStarted(1)
    });
    let _ = serde_json::to_writer(&line, &ending);
    Ok(())
}

fn watch(
    line: &UnixStream,
    timeout: Option<Duration>,
    writable: &[PathBuf],
    words: &[OsString],
) -> Result<Ending> {
    let (belay, family) = (parent_id(), Family::adopt());
    let mut line = line.try_clone().context("cannot watch belay")?;
    let mut signals = relay::listen()?;
    if !writable.is_empty() {
        confine::Rules::allowing(writable)?.enforce()?;
    }
    let mut command = Command::new(&words[0]);
    // SAFETY: the closure makes one system call, and allocates nothing.
    unsafe { command.args(&words[1..]).pre_exec(family::die_with_parent) };
    let child = match command.spawn() {
        Ok(child) => child.id(),
        Err(error) => {
            note!("error: cannot run {}: {error}", words[0].display());
            let is_missing = error.kind() == io::ErrorKind::NotFound;
            return Ok(Ending::NotStarted(if is_missing { 127 } else { 126 }));
        }
    };
    let _ = setpgid(None, None);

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
    if let Some(timeout) = timeout {
        thread::spawn(move || {
            thread::sleep(timeout);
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
