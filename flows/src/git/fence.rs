//! Keeping git from working on after belay has been killed.
//!
//! Recovery must not run beside a git process of the operation that it recovers. So during an
//! operation git's standard input is a locked file, and recovery waits for that lock. Git gives its
//! standard input to no hook or filter, so no daemon inherits the lock.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

static CURRENT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// How long recovery waits for the git processes of a belay that was killed.
const PATIENCE: Duration = Duration::from_secs(30);

/// While it lives, every call of git is behind it.
pub struct Fence {
    outer: Option<PathBuf>,
}

impl Fence {
    /// Waits for the git processes that are still behind `file`, then puts later calls behind it.
    pub fn raise(file: &Path) -> io::Result<Self> {
        if let Ok(earlier) = File::options().write(true).open(file) {
            let deadline = Instant::now() + PATIENCE;
            while earlier.try_lock().is_err() {
                if Instant::now() > deadline {
                    return Err(io::Error::other(
                        "a git that belay started is still running",
                    ));
                }
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        let outer = current().replace(file.into());
        Ok(Self { outer })
    }
}

impl Drop for Fence {
    fn drop(&mut self) {
        *current() = self.outer.take();
    }
}

fn current() -> std::sync::MutexGuard<'static, Option<PathBuf>> {
    CURRENT.lock().expect("nothing panics while it is held")
}

/// Puts a command behind the fence, if one is up, and gives the empty file that is to be its input.
pub(super) fn enclose(command: &mut Command) -> io::Result<Option<File>> {
    let Some(path) = current().clone() else {
        return Ok(None);
    };
    let mut options = File::options();
    let options = options.read(true).write(true).create(true).truncate(true);
    let file = options.open(path)?;
    file.lock_shared()?;
    end_with_belay(command);
    Ok(Some(file))
}

/// On SIGTERM git removes its own lock files.
#[cfg(target_os = "linux")]
fn end_with_belay(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;
    let ask = || Ok(set_parent_process_death_signal(Some(Signal::TERM))?);
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe { command.pre_exec(ask) };
}

#[cfg(not(target_os = "linux"))]
fn end_with_belay(_: &mut Command) {}
