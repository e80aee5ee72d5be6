//! Follows a sandbox's processes: what they print and how they end.

use std::collections::HashMap;
use std::process::ExitStatus;
use std::time::Instant;

use super::stage::{Halt, Performed};
use crate::canary::{Outputs, Variables};
use crate::check::{self, Capture, Check, Deadline};
use crate::receipt::StepRecord;
use crate::sandbox::{Event, ProcessId, Sandbox, Stream};

pub struct Processes {
    pub sandbox: Sandbox,
    pub deadline: Deadline,
    /// What the processes of the present step have printed, together.
    pub foreground: Printed,
    /// The processes whose output goes to `foreground`.
    pub in_front: Vec<ProcessId>,
    pub behind: HashMap<ProcessId, Printed>,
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
            behind: HashMap::new(),
            ended: HashMap::new(),
        }
    }

    /// Begins a step. What the children of earlier ones still print is dropped.
    pub fn clear_foreground(&mut self) -> &mut Printed {
        self.in_front.clear();
        self.foreground = Printed::default();
        &mut self.foreground
    }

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

    /// For work that waits for no process, and so would not notice.
    pub fn is_in_time(&self) -> Performed {
        match self.deadline.has_passed() {
            true if self.deadline.cancel.is_cancelled() => Err(Halt::Cancelled),
            true => Err(Halt::TimedOut),
            false => Ok(()),
        }
    }

    /// Blocks until something happens.
    pub fn advance(&mut self) -> Performed {
        self.advance_until(self.deadline.at)
    }

    /// Takes in what has happened already.
    pub fn catch_up(&mut self) {
        while self.advance_until(Instant::now()).is_ok() {}
    }

    fn advance_until(&mut self, latest: Instant) -> Performed {
        match self.sandbox.next_event(latest)? {
            Event::Output {
                process,
                stream,
                bytes,
            } => {
                let in_front = self
                    .in_front
                    .contains(&process)
                    .then_some(&mut self.foreground);
                match (in_front.or(self.behind.get_mut(&process)), stream) {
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
    pub fn watch(&mut self, outputs: &Outputs, variables: &Variables) {
        check::watch(&mut self.stdout, outputs.stdout.as_ref(), variables);
        check::watch(&mut self.stderr, outputs.stderr.as_ref(), variables);
    }

    pub fn check(&self, outputs: &Outputs, variables: &Variables) -> Vec<Check> {
        let streams = [
            ("stdout", &outputs.stdout, &self.stdout),
            ("stderr", &outputs.stderr, &self.stderr),
        ];
        let judged = streams.into_iter().filter_map(|(name, matcher, seen)| {
            Some(check::text(name, matcher.as_ref()?, seen, variables))
        });
        judged.flatten().collect()
    }

    pub fn show(&self, record: &mut StepRecord) {
        record.stdout = self.stdout.excerpt();
        record.stderr = self.stderr.excerpt();
    }
}
