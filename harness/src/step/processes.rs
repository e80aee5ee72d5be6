//! Follows a sandbox's processes: what they print and how they end.

use std::collections::HashMap;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::deadline::Deadline;
use super::{Halt, Performed};
use crate::sandbox::{Event, ProcessId, Sandbox, Spawn, Stream};

/// The processor time for which a process is left to come to rest. Unlike the time on the clock,
/// it is the same on a busy machine.
const MOST_WORK: Duration = Duration::from_millis(500);
const LONGEST_SETTLING: Duration = Duration::from_secs(10);
/// Looking takes processor time from the process, so the pauses between looks grow up to this.
const LONGEST_PAUSE: Duration = Duration::from_millis(32);

pub struct Processes {
    pub sandbox: Sandbox,
    pub deadline: Deadline,
    /// What the processes of the present step have printed, together.
    foreground: Printed,
    /// The processes whose output goes to `foreground`.
    in_front: Vec<ProcessId>,
    background: HashMap<ProcessId, Printed>,
    ended: HashMap<ProcessId, ExitStatus>,
}

#[derive(Default)]
pub struct Printed {
    pub stdout: Capture,
    pub stderr: Capture,
}

impl Processes {
    pub fn new(sandbox: Sandbox, deadline: Deadline) -> Self {
        Self {
            sandbox,
            deadline,
            foreground: Printed::default(),
            in_front: Vec::new(),
            background: HashMap::new(),
            ended: HashMap::new(),
        }
    }

    /// Begins a step's output. What the children of earlier steps still print is dropped.
    pub fn clear_foreground(&mut self) -> &mut Printed {
        self.in_front.clear();
        self.foreground = Printed::default();
        &mut self.foreground
    }

    pub fn foreground(&self) -> &Printed {
        &self.foreground
    }

    /// Counts what `process` prints from now on as the present step's output.
    pub fn bring_to_front(&mut self, process: ProcessId) {
        self.in_front.push(process);
    }

    /// Runs a process in the foreground, to its end.
    pub fn run(&mut self, spawn: &Spawn) -> Result<ExitStatus, Halt> {
        let process = self.sandbox.spawn(spawn)?;
        self.bring_to_front(process);
        self.wait(process)
    }

    /// Runs copies of a script in the foreground, released together, to their ends.
    pub fn race(&mut self, spawn: &Spawn, copies: usize) -> Result<Vec<ExitStatus>, Halt> {
        let racers = self.sandbox.race(spawn, copies, self.deadline.at)?;
        self.in_front.extend(&racers);
        racers.into_iter().map(|racer| self.wait(racer)).collect()
    }

    /// Starts a process in the background, with output of its own.
    pub fn start(&mut self, spawn: &Spawn) -> Result<ProcessId, Halt> {
        let process = self.sandbox.spawn(spawn)?;
        self.background.insert(process, Printed::default());
        Ok(process)
    }

    /// What a process in the background has printed so far.
    pub fn printed(&mut self, process: ProcessId) -> &mut Printed {
        self.background.entry(process).or_default()
    }

    /// How a process ended, if that has been seen.
    pub fn status(&self, process: ProcessId) -> Option<ExitStatus> {
        self.ended.get(&process).copied()
    }

    pub fn wait(&mut self, process: ProcessId) -> Result<ExitStatus, Halt> {
        loop {
            match self.status(process) {
                Some(status) => return Ok(status),
                None => self.advance()?,
            }
        }
    }

    /// Blocks until something happens.
    pub fn advance(&mut self) -> Performed {
        self.advance_until(self.deadline.at)
    }

    /// The same, but for no longer than `patience`, if there is one.
    pub fn advance_within(&mut self, patience: Option<Duration>) -> Performed {
        let latest = patience.map(|patience| Instant::now() + patience);
        match latest.filter(|latest| *latest < self.deadline.at) {
            None => self.advance(),
            Some(latest) => match self.advance_until(latest) {
                Err(Halt::TimedOut) => Ok(()),
                other => other,
            },
        }
    }

    /// Takes in what has happened already.
    pub fn catch_up(&mut self) {
        let now = Instant::now();
        while self.advance_until(now).is_ok() {}
    }

    /// Waits until a process and its group have ended or are all asleep, so that what comes next
    /// does not depend on how fast they were. One that keeps working is left to it after a while.
    pub fn settle(&mut self, process: ProcessId) -> Performed {
        let now = Instant::now();
        let latest =
            now + LONGEST_SETTLING.min(self.deadline.at.saturating_duration_since(now) / 2);
        let mut before = self.sandbox.state(process);
        let enough = before.worked + MOST_WORK;
        let mut pause = Duration::from_millis(1);
        while !before.is_empty() && before.worked < enough && Instant::now() < latest {
            if before.is_busy {
                self.advance_within(Some(pause))?;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
            self.catch_up();
            let mut state = self.sandbox.state(process);
            if !state.is_busy && state == before {
                break;
            }
            // Asleep at both looks, it has run between them.
            state.is_busy |= !before.is_busy;
            before = state;
        }
        self.catch_up();
        Ok(())
    }

    /// The same for what the present step's scripts left running.
    pub fn settle_foreground(&mut self) -> Performed {
        self.in_front
            .clone()
            .into_iter()
            .try_for_each(|it| self.settle(it))
    }

    fn advance_until(&mut self, latest: Instant) -> Performed {
        match self.sandbox.next_event(latest)? {
            Event::Output {
                process,
                stream,
                bytes,
            } => {
                let is_in_front = self.in_front.contains(&process);
                let in_front = is_in_front.then_some(&mut self.foreground);
                match (in_front.or(self.background.get_mut(&process)), stream) {
                    (Some(printed), Stream::Stdout) => printed.stdout.push(&bytes),
                    (Some(printed), Stream::Stderr) => printed.stderr.push(&bytes),
                    (None, _) => {}
                }
            }
            Event::Exited { process, status } => drop(self.ended.insert(process, status)),
            Event::Changed => {}
            Event::TimedOut => return Err(Halt::TimedOut),
            Event::Cancelled => return Err(Halt::Cancelled),
        }
        Ok(())
    }
}

impl Printed {
    /// Where a script's error messages went.
    pub fn complaints(&self, has_terminal: bool) -> &[u8] {
        if has_terminal {
            self.stdout.start()
        } else {
            self.stderr.start()
        }
    }

    /// Standard output and standard error, as a receipt keeps them.
    pub fn excerpts(&self) -> (String, String) {
        (self.stdout.excerpt(), self.stderr.excerpt())
    }
}
