//! One loop for all of a keeper's processes: their input, their output and their ends.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::environment::Environment;
use super::keeper::{Exec, Keeper, Manner};
use super::observe::{Activities, Observation};
use super::streams::{Inlet, Outlet, Streams};
use super::watch::Watch;
use super::{Cancel, Input, ProcessId, Spawn};
use crate::error::{Context, Result};

/// Says that it has loaded by closing descriptor 3, and waits for the end of descriptor 4.
const STARTING_GATE: &str = "exec 3>&-; read -ru 4 _ || :; exec 4<&-; ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// What a process wrote comes before its end. What its children write may come after.
    Output {
        process: ProcessId,
        stream: Stream,
        bytes: Vec<u8>,
    },
    Exited {
        process: ProcessId,
        status: ExitStatus,
    },
    /// A watched path may have changed.
    Changed,
    TimedOut,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Cancelled,
}

pub struct Processes {
    pub keeper: Keeper,
    /// Dropped after the keeper, so that no process outlives its listener.
    pub observation: Observation,
    pub dir: PathBuf,
    pub variables: Environment,
    pub cancel: Cancel,
    bash: PathBuf,
    outlets: Vec<Outlet>,
    inlets: Vec<Inlet>,
    watch: Option<Watch>,
    events: VecDeque<Event>,
    /// The deadline that had passed when `events` were gathered. It is kept apart from them, so
    /// that the end of a short wait is not taken for the end of a later, longer one.
    passed: Option<Instant>,
}

impl Processes {
    pub fn new(
        keeper: Keeper,
        cancel: Cancel,
        bash: PathBuf,
        dir: PathBuf,
        variables: Environment,
    ) -> Self {
        Self {
            keeper,
            observation: Observation::default(),
            dir,
            variables,
            cancel,
            bash,
            outlets: Vec::new(),
            inlets: Vec::new(),
            watch: None,
            events: VecDeque::new(),
            passed: None,
        }
    }

    /// `more` become the process's descriptors from 3 on.
    pub fn spawn(&mut self, spawn: &Spawn, more: &[BorrowedFd]) -> Result<ProcessId> {
        let exec = spawn.exec(&self.bash, &self.dir, &self.variables)?;
        self.start(spawn, &exec, more).context(exec.failure())
    }

    pub fn race(&mut self, spawn: &Spawn, copies: usize, until: Instant) -> Result<Vec<ProcessId>> {
        const NO_RACE: &str = "cannot start the race";
        let held = spawn.after(STARTING_GATE)?;
        let (all_loaded, loading) = io::pipe().context(NO_RACE)?;
        let (gate, _opens_when_dropped) = io::pipe().context(NO_RACE)?;
        let racers = (1..=copies)
            .map(|copy| {
                let numbered = held.clone().env("COPY", copy.to_string());
                self.spawn(&numbered, &[loading.as_fd(), gate.as_fd()])
            })
            .collect::<Result<_>>()?;
        drop(loading);
        let awaited = [all_loaded.as_fd(), self.cancel.as_fd()];
        wait(&mut awaited.map(readable), Some(until)).context(NO_RACE)?;
        Ok(racers)
    }

    fn start(&mut self, spawn: &Spawn, exec: &Exec, more: &[BorrowedFd]) -> io::Result<ProcessId> {
        let streams = Streams::open(spawn)?;
        let manner = Manner {
            terminal: spawn.terminal,
            observed: self.observation.activities(),
        };
        let fds = [&streams.theirs(), more].concat();
        let (process, filter) = self.keeper.spawn(exec, manner, &fds)?;
        if manner.observed != Activities::default() {
            let filter = filter.ok_or(io::ErrorKind::InvalidData)?;
            self.observation.listen(filter, &mut self.keeper)?;
        }
        let (inlet, outlets) = streams.attach(process);
        self.inlets.extend(inlet);
        self.outlets.extend(outlets);
        match &spawn.input {
            Input::Open => return Ok(process),
            Input::Bytes(bytes) => self.send(process, bytes),
            Input::Null => {}
        }
        self.close_input(process);
        Ok(process)
    }

    pub fn send(&mut self, process: ProcessId, bytes: &[u8]) {
        self.change_inlet(process, |inlet| inlet.queue(bytes));
    }

    pub fn close_input(&mut self, process: ProcessId) {
        self.change_inlet(process, Inlet::close);
    }

    fn change_inlet(&mut self, process: ProcessId, change: impl FnOnce(&mut Inlet)) {
        if let Some(inlet) = self.inlets.iter_mut().find(|it| it.process == process) {
            change(inlet);
        }
        self.inlets.retain_mut(Inlet::feed);
    }

    pub fn watch(&mut self, path: &Path) -> Result<()> {
        let watch = match &mut self.watch {
            Some(watch) => watch,
            unset => unset.insert(Watch::new()?),
        };
        watch.add(&self.dir.join(path))
    }

    pub fn run(
        &mut self,
        spawn: &Spawn,
        deadline: Option<Instant>,
        mut output: impl FnMut(Stream, &[u8]),
    ) -> Result<Ending> {
        let ours = self.spawn(spawn, &[])?;
        loop {
            match self.next_event(deadline)? {
                Event::Output {
                    process,
                    stream,
                    bytes,
                } if process == ours => output(stream, &bytes),
                Event::Exited { process, status } if process == ours => {
                    return Ok(Ending::Exited(status));
                }
                Event::TimedOut => return Ok(Ending::TimedOut),
                Event::Cancelled => return Ok(Ending::Cancelled),
                _ => {}
            }
        }
    }

    pub fn next_event(&mut self, deadline: Option<Instant>) -> Result<Event> {
        loop {
            if let Some(event) = self.events.pop_front() {
                return Ok(event);
            }
            if self.passed.take().is_some_and(|at| Some(at) == deadline) {
                return Ok(Event::TimedOut);
            }
            self.gather(deadline).context("lost track of a process")?;
        }
    }

    /// Queues one round of events. Output comes first, so that a step that is cut short still
    /// shows what it had printed.
    fn gather(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let mut fds = Vec::from_iter(self.outlets.iter().map(|it| readable(it.file.as_fd())));
        fds.extend([self.keeper.as_fd(), self.cancel.as_fd()].map(readable));
        fds.extend(self.watch.iter().map(|watch| readable(watch.as_fd())));
        let blocked = self.inlets.iter().filter(|it| it.is_blocked());
        fds.extend(blocked.map(|it| PollFd::new(&it.file, PollFlags::OUT)));
        let has_news = self.keeper.has_exits();
        wait(&mut fds, has_news.then(Instant::now).or(deadline))?;
        let ready = Vec::from_iter(fds.iter().map(|fd| !fd.revents().is_empty()));
        let (outlet_ready, others) = ready.split_at(self.outlets.len());

        for at in (0..outlet_ready.len()).rev().filter(|&at| outlet_ready[at]) {
            self.events.extend(self.outlets[at].take()?);
        }
        self.inlets.retain_mut(Inlet::feed);
        if others[0] {
            self.keeper.receive_exit()?;
        }
        while let Some((process, status)) = self.keeper.next_exit() {
            for outlet in self.outlets.iter_mut().filter(|it| it.process == process) {
                outlet.release();
                self.events.extend(outlet.take()?);
            }
            self.events.push_back(Event::Exited { process, status });
        }
        self.outlets.retain(|outlet| !outlet.has_ended);
        if self.watch.as_mut().is_some_and(Watch::take_change) {
            self.events.push_back(Event::Changed);
        }
        if self.cancel.is_cancelled() {
            self.events.push_back(Event::Cancelled);
        } else {
            self.passed = deadline.filter(|deadline| *deadline <= Instant::now());
        }
        Ok(())
    }
}

fn readable(fd: BorrowedFd<'_>) -> PollFd<'_> {
    PollFd::from_borrowed_fd(fd, PollFlags::IN)
}

fn wait(fds: &mut [PollFd], deadline: Option<Instant>) -> io::Result<()> {
    loop {
        let left = deadline.map(|at| at.saturating_duration_since(Instant::now()));
        let timeout = left.and_then(|left| Timespec::try_from(left).ok());
        match poll(fds, timeout.as_ref()) {
            Err(Errno::INTR) => {}
            done => return Ok(done.map(drop)?),
        }
    }
}
