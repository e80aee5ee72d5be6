//! One sandbox: its folder, and what can be done with the processes in it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::folder::{Folder, HOME};
use super::processes::Processes;
use super::{
    Cancel, Ending, Event, GroupState, Observer, ProcessId, Reach, Spawn, Stream, environment,
};
use crate::error::{Context, Problem, Result};

/// Dropping it ends its processes, and then removes its folder.
pub struct Sandbox {
    // In the order in which they are dropped.
    processes: Processes,
    folder: Folder,
}

impl Sandbox {
    pub(super) fn new(folder: Folder, processes: Processes) -> Self {
        Self { processes, folder }
    }

    /// `$SANDBOX`, which is canonical.
    pub fn root(&self) -> &Path {
        &self.folder.path
    }

    /// A step that fails on a full disk says nothing of its subject.
    pub fn has_room(&self) -> Result<()> {
        match self.folder.lacks_room() {
            true => Err(Problem::new(format!(
                "the disk under {} is full",
                self.root().display()
            ))),
            false => Ok(()),
        }
    }

    /// Where processes start.
    pub fn repo(&self) -> &Path {
        &self.processes.dir
    }

    pub fn cancel(&self) -> &Cancel {
        &self.processes.cancel
    }

    pub fn variables(&self) -> &BTreeMap<OsString, OsString> {
        &self.processes.variables
    }

    /// Starts a process in a group of its own.
    pub fn spawn(&mut self, spawn: &Spawn) -> Result<ProcessId> {
        self.processes.spawn(spawn, &[])
    }

    /// Starts copies of a script, holds each until all have loaded, and releases them together.
    /// Each finds its number, from 1, in `$COPY`.
    pub fn race(
        &mut self,
        script: &Spawn,
        copies: usize,
        deadline: Instant,
    ) -> Result<Vec<ProcessId>> {
        self.processes.race(script, copies, deadline)
    }

    /// Queues bytes for a process with [`Input::Open`](super::Input::Open). They are written
    /// as it reads them, and lost if it has stopped reading.
    pub fn send(&mut self, process: ProcessId, bytes: &[u8]) {
        self.processes.send(process, bytes);
    }

    /// Ends a process's input after what is queued.
    pub fn close_input(&mut self, process: ProcessId) {
        self.processes.close_input(process);
    }

    /// Does nothing if there is no longer anything to signal.
    pub fn signal(&mut self, process: ProcessId, signal: i32, reach: Reach) -> Result<()> {
        let keeper = &mut self.processes.keeper;
        keeper
            .signal(process, signal, reach)
            .context("cannot send the signal")
    }

    /// Whether a process, or another of its group, is still working.
    pub fn state(&self, process: ProcessId) -> GroupState {
        let mut state = self.processes.keeper.state(process);
        // A process that waits for its observer looks asleep.
        state.is_busy |= !state.is_empty() && self.processes.observation.has_paused_calls();
        state
    }

    /// Puts git's identity in `~/.gitconfig`, for programs that do not read `$GIT_CONFIG_SYSTEM`.
    pub fn put_identity_in_home(&self) -> Result<()> {
        let file = self.root().join(HOME).join(".gitconfig");
        if file.is_symlink() {
            return Ok(());
        }
        // What a fixture put there comes later, and so wins.
        let own = fs::read(&file).unwrap_or_default();
        fs::write(
            file,
            [environment::git_identity().into_bytes(), own].concat(),
        )
        .context("cannot write ~/.gitconfig")
    }

    /// Waits for the next thing that any of the sandbox's processes does.
    pub fn next_event(&mut self, deadline: Instant) -> Result<Event> {
        self.processes.next_event(Some(deadline))
    }

    /// Asks for [`Event::Changed`] when `path`, or the way to it, may have changed.
    ///
    /// Call it before each look at the path: folders above it may have appeared meanwhile.
    pub fn watch(&mut self, path: &Path) -> Result<()> {
        self.processes.watch(path)
    }

    /// Runs one process to its end. Other processes' events are dropped meanwhile.
    pub fn run(
        &mut self,
        spawn: &Spawn,
        deadline: Instant,
        output: impl FnMut(Stream, &[u8]),
    ) -> Result<Ending> {
        self.processes.run(spawn, Some(deadline), output)
    }

    /// A listener on a free port of the sandbox's loopback.
    ///
    /// Never connect to its address from this process: here, that names another socket.
    pub fn listen(&mut self) -> Result<TcpListener> {
        let keeper = &mut self.processes.keeper;
        keeper.listen().context("cannot listen on loopback")
    }

    /// Whether a connection to this port of the sandbox's loopback succeeds now.
    pub fn accepts(&mut self, port: u16) -> Result<bool> {
        let keeper = &mut self.processes.keeper;
        keeper.accepts(port).context("cannot connect on loopback")
    }

    /// Has `observer` told of all that the processes started from now on attempt, and their
    /// descendants. Observers nest.
    pub fn begin_observing(&mut self, observer: Arc<dyn Observer>) {
        self.processes.observation.push(observer);
    }

    /// Keeps later processes from the newest observer. Says whether any of those that it has are
    /// still running, in which case it goes on being told of them.
    pub fn end_observing(&mut self) -> bool {
        self.processes.observation.pop()
    }

    /// Tells the observers the last that there is to tell. Call it only when the canary is over:
    /// the calls that were observed fail from then on.
    pub fn stop_listeners(&mut self) {
        self.processes.observation.stop();
    }

    /// Ends the processes, and leaves the folder.
    pub fn keep(self) -> PathBuf {
        drop(self.processes);
        self.folder.keep()
    }
}
