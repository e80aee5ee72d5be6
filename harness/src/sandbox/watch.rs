//! Wakes a sandbox's loop when a path, which need not exist yet, may have changed.

use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use notify::{ErrorKind, RecommendedWatcher, RecursiveMode, Watcher};
use rustix::io::ioctl_fionbio;

use crate::error::{Context, Result};

const FAILED: &str = "cannot watch for files";

pub struct Watch {
    watcher: RecommendedWatcher,
    bell: PipeReader,
}

impl Watch {
    pub fn new() -> Result<Self> {
        let (bell, mut ringer) = io::pipe().context(FAILED)?;
        ioctl_fionbio(&bell, true).context(FAILED)?;
        ioctl_fionbio(&ringer, true).context(FAILED)?;
        let ring = move |event: notify::Result<notify::Event>| {
            // Looking at the file must not count as a change to it.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = ringer.write(&[0]);
            }
        };
        let watcher = notify::recommended_watcher(ring).context(FAILED)?;
        Ok(Self { watcher, bell })
    }

    /// Watches the last folder that exists on the way to `path`, and `path` itself.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let way = Vec::from_iter(path.ancestors());
        let known = way.iter().skip(1).position(|above| above.exists());
        // Downwards, so that whatever appears too late for its own watch is seen by the one above.
        for step in way[..known.map_or(1, |at| at + 2)].iter().rev() {
            match self.watcher.watch(step, RecursiveMode::NonRecursive) {
                Err(cause) if matches!(cause.kind, ErrorKind::MaxFilesWatch) => {
                    return Err(cause).context(FAILED);
                }
                // It is not there, or cannot be read, until the folder above says otherwise.
                Err(_) => break,
                Ok(()) => {}
            }
        }
        Ok(())
    }

    pub fn take_change(&mut self) -> bool {
        self.bell.read(&mut [0; 4096]).is_ok_and(|rung| rung > 0)
    }
}

impl AsFd for Watch {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.bell.as_fd()
    }
}
