//! Runs probes and examples, each in a new sandbox and with a time limit.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::ansi;
use crate::attempt::RunEnvironment;
use crate::error::{Problem, Result};
use crate::sandbox::{Event, Host, Sandbox, Spawn};
use crate::step::{expand, variables_of};

/// More than this is no help text and no example's output.
const MOST_OUTPUT: usize = 1 << 20;

/// A command and what it printed on both streams, without colours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub command: String,
    pub text: String,
    /// `None` if it was killed, printed too much or did not end in time.
    pub code: Option<i32>,
}

pub struct Runner<'a> {
    environment: &'a RunEnvironment<'a>,
    pub jobs: usize,
    on_run: &'a (dyn Fn(&str) + Sync),
    /// The first fault of the sandbox itself. It ends the scan, since it says nothing of a program.
    fault: OnceLock<Problem>,
}

impl<'a> Runner<'a> {
    pub fn new(
        environment: &'a RunEnvironment<'a>,
        jobs: usize,
        on_run: &'a (dyn Fn(&str) + Sync),
    ) -> Self {
        Self {
            environment,
            jobs,
            on_run,
            fault: OnceLock::new(),
        }
    }

    pub fn host(&self) -> &Host {
        self.environment.host
    }

    /// Why nothing but `--help` may be run on this system, if that is so.
    pub fn unconfined(&self) -> Option<String> {
        let enforced = self.environment.host.boundaries();
        let open = match (enforced.writes, enforced.network) {
            (true, true) => return None,
            (false, true) => "writes",
            (true, false) => "the network",
            (false, false) => "writes or the network",
        };
        Some(format!(
            "only `--help` was run, since this system cannot confine {open}"
        ))
    }

    pub fn finish(self) -> Result<()> {
        if self.environment.host.cancel().is_cancelled() {
            return Err(Problem::new("the scan was interrupted"));
        }
        self.fault.into_inner().map_or(Ok(()), Err)
    }

    /// Gives `work` a new sandbox.
    pub fn in_sandbox<T: Default>(&self, work: impl FnOnce(&mut Sandbox) -> Result<T>) -> T {
        if self.fault.get().is_some() || self.environment.host.cancel().is_cancelled() {
            return T::default();
        }
        let done = (self.environment.sandbox(None)).and_then(|mut sandbox| work(&mut sandbox));
        done.unwrap_or_else(|fault| {
            self.fault.get_or_init(|| fault);
            T::default()
        })
    }

    /// Runs `spawn`, which a reader knows as `command`.
    pub fn run(
        &self,
        sandbox: &mut Sandbox,
        command: &str,
        spawn: Spawn,
        limit: Duration,
    ) -> Result<Output> {
        log::info!("{command}");
        (self.on_run)(command);
        let mut spawn = spawn
            .merge_output()
            .envs([("PAGER", "cat"), ("MANPAGER", "cat")]);
        let mut variables = variables_of(sandbox);
        for (name, value) in &self.environment.env {
            let value = expand(value, &variables);
            spawn = spawn.env(name, &value);
            variables.insert(name.clone(), value);
        }
        for folder in &self.environment.path {
            spawn = spawn.path_first(folder);
        }
        let (ours, deadline) = (sandbox.spawn(&spawn)?, Instant::now() + limit);
        let mut printed = Vec::new();
        let code = loop {
            match sandbox.next_event(deadline)? {
                Event::Output { process, bytes, .. } if process == ours => printed.extend(bytes),
                Event::Exited { process, status } if process == ours => break status.code(),
                Event::TimedOut | Event::Cancelled => break None,
                _ => {}
            }
            if printed.len() > MOST_OUTPUT {
                break None;
            }
        };
        let text = ansi::strip(&String::from_utf8_lossy(&printed)).replace("\r\n", "\n");
        Ok(Output {
            command: command.to_owned(),
            text: without_overstrikes(&text)
                .replace(&*sandbox.root().to_string_lossy(), "$SANDBOX"),
            code,
        })
    }
}

/// A help that `man` formats makes a letter bold by typing it twice, with a backspace between.
fn without_overstrikes(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{8}' => drop(plain.pop()),
            _ => plain.push(character),
        }
    }
    plain
}
