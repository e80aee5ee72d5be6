//! The token that stops a run, and wakes everything that waits for a process.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::error::{Context, Result};

/// Clones share one state. Once cancelled, it stays so.
#[derive(Clone, Debug)]
pub struct Cancel(Arc<State>);

#[derive(Debug)]
struct State {
    cancelled: Arc<AtomicBool>,
    /// Never read, so that one byte wakes every thread that polls it.
    bell: PipeReader,
    ringer: PipeWriter,
}

impl Cancel {
    pub fn new() -> Result<Self> {
        let (bell, ringer) = io::pipe().context("cannot make a pipe")?;
        Ok(Self(Arc::new(State {
            cancelled: Arc::default(),
            bell,
            ringer,
        })))
    }

    /// A token that SIGINT, SIGTERM and SIGHUP cancel, in place of ending this process.
    pub fn on_signals() -> Result<Self> {
        let cancel = Self::new()?;
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register(signal, cancel.0.cancelled.clone())
                .and_then(|_| cancel.0.ringer.try_clone())
                .and_then(|ringer| signal_hook::low_level::pipe::register(signal, ringer))
                .context("cannot listen for signals")?;
        }
        Ok(cancel)
    }

    #[cfg(test)]
    pub fn cancel(&self) {
        if !self.0.cancelled.swap(true, Ordering::SeqCst) {
            // Only a full pipe refuses a byte, and then the bell has rung already.
            let _ = io::Write::write(&mut &self.0.ringer, &[0]);
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::SeqCst)
    }

    /// Blocks until it is cancelled.
    pub fn wait(&self) {
        while !self.is_cancelled() {
            let _ = poll(&mut [PollFd::new(self, PollFlags::IN)], None);
        }
    }
}

/// Readable once it is cancelled.
impl AsFd for Cancel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.bell.as_fd()
    }
}
