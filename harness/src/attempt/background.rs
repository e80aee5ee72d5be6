//! The steps for a process in the background: `start`, `send`, `await`, `kill` and `wait`.

use std::collections::HashMap;
use std::mem;

use memchr::memmem;

use super::processes::Printed;
use super::stage::{Halt, Performed, Stage};
use crate::canary::{Exit, FileFacts, Outputs, Scripts, Signal};
use crate::check::{self, Check, quote};
use crate::receipt::StepRecord;
use crate::sandbox::{Input, ProcessId, Reach};

pub struct Background {
    process: ProcessId,
    signals: Vec<i32>,
    /// The record of its `start`, until a `wait` judges how it ended.
    unjudged: Option<StepRecord>,
    /// How often each text has been awaited on standard output.
    awaited: HashMap<String, usize>,
}

impl Stage<'_> {
    pub fn start(&mut self, name: &str, scripts: &Scripts, record: &mut StepRecord) -> Performed {
        let spawn = self.spawn_of(scripts, &scripts.each[0], record)?;
        let process = self.processes.sandbox.spawn(&spawn.input(Input::Open))?;
        self.processes.behind.insert(process, Printed::default());
        let started = Background {
            process,
            signals: Vec::new(),
            unjudged: Some(record.clone()),
            awaited: HashMap::new(),
        };
        let namesake = self.background.insert(name.to_owned(), started);
        self.replaced.extend(namesake);
        Ok(())
    }

    pub fn send(&mut self, name: &str, line: &str, record: &mut StepRecord) -> Performed {
        let process = self.running(name, record)?;
        let line = self.expand(line) + "\n";
        self.processes.sandbox.send(process, line.as_bytes());
        Ok(())
    }

    pub fn await_sign(
        &mut self,
        name: &str,
        outputs: &Outputs,
        file: Option<&(String, FileFacts)>,
        record: &mut StepRecord,
    ) -> Performed {
        let process = self.watched(name, outputs);
        let repeats = self.count_awaited(name, outputs);
        let file = file.map(|(written, facts)| (self.locate(written), facts));
        let ended = loop {
            record.checks.clear();
            if let Some(((name, path), facts)) = &file {
                self.processes.sandbox.watch(path)?;
                let deadline = &self.processes.deadline;
                record.checks = check::file(name, path, facts, &self.variables, deadline);
            }
            let printed = &self.processes.behind[&process];
            (record.checks).extend(printed.check(outputs, &self.variables));
            for (needle, times) in &repeats {
                let seen = memmem::find_iter(printed.stdout.start(), needle).count();
                let what = format!("times that stdout has {}", quote(needle));
                (record.checks).push(Check::new(what, times, seen, seen >= *times));
            }
            if record.checks.iter().all(|check| check.ok) {
                break Ok(());
            }
            if let Err(halt) = (self.running(name, record)).and_then(|_| self.processes.advance()) {
                break Err(halt);
            }
        };
        self.processes.behind[&process].show(record);
        ended
    }

    /// Text that was awaited before has to come once more, or the step could not fail.
    fn count_awaited(&mut self, name: &str, outputs: &Outputs) -> Vec<(String, usize)> {
        let needles = outputs.stdout.iter().flat_map(|matcher| &matcher.has);
        let needles: Vec<_> = needles.map(|needle| self.expand(needle)).collect();
        let awaited = &mut self.started(name).awaited;
        let counted = needles.into_iter().map(|needle| {
            let times = awaited.entry(needle.clone()).and_modify(|n| *n += 1);
            (needle, *times.or_insert(1))
        });
        counted.filter(|(_, times)| *times > 1).collect()
    }

    pub fn kill(
        &mut self,
        name: &str,
        signal: Signal,
        children: bool,
        record: &mut StepRecord,
    ) -> Performed {
        let process = self.running(name, record)?;
        let reach = if children {
            Reach::Group
        } else {
            Reach::Process
        };
        (self.processes.sandbox).signal(process, number(signal), reach)?;
        self.started(name).signals.push(number(signal));
        if signal == Signal::Kill {
            self.processes.wait(process)?;
        }
        Ok(())
    }

    pub fn wait(
        &mut self,
        name: &str,
        exit: Option<&Exit>,
        outputs: &Outputs,
        record: &mut StepRecord,
    ) -> Performed {
        let process = self.watched(name, outputs);
        self.started(name).unjudged = None;
        self.processes.sandbox.close_input(process);
        let status = self.processes.wait(process);
        let printed = &self.processes.behind[&process];
        printed.show(record);
        let sent = &self.background[name].signals;
        (record.checks).push(check::exit(exit, status?, sent, &self.variables));
        (record.checks).extend(printed.check(outputs, &self.variables));
        Ok(())
    }

    /// Fails the `start` of a process that has crashed with no `wait` to notice. Any other end
    /// may be the canary's own doing.
    pub fn none_crashed(&mut self) -> Performed {
        let named = mem::take(&mut self.background).into_values();
        for started in mem::take(&mut self.replaced).into_iter().chain(named) {
            self.processes.catch_up();
            let status = self.processes.status(started.process);
            let crash = status.filter(|it| check::crashed(*it));
            if let Some((mut record, status)) = started.unjudged.zip(crash) {
                (record.checks).push(check::exit(None, status, &[], &self.variables));
                self.processes.behind[&started.process].show(&mut record);
                self.records.push(record);
                return Err(Halt::Failed);
            }
        }
        Ok(())
    }

    fn started(&mut self, name: &str) -> &mut Background {
        (self.background.get_mut(name)).expect("validation found an earlier `start` of the name")
    }

    fn watched(&mut self, name: &str, outputs: &Outputs) -> ProcessId {
        let process = self.started(name).process;
        let printed = self.processes.behind.entry(process).or_default();
        printed.watch(outputs, &self.variables);
        process
    }

    /// Fails the step if the process is known to have ended.
    fn running(&mut self, name: &str, record: &mut StepRecord) -> Result<ProcessId, Halt> {
        let process = self.started(name).process;
        let Some(status) = self.processes.status(process) else {
            return Ok(process);
        };
        self.processes.behind[&process].show(record);
        let check = Check::failed(name, "still running", format!("ended, {status}"));
        record.checks.push(check);
        Err(Halt::Failed)
    }
}

fn number(signal: Signal) -> i32 {
    match signal {
        Signal::Hup => libc::SIGHUP,
        Signal::Int => libc::SIGINT,
        Signal::Quit => libc::SIGQUIT,
        Signal::Kill => libc::SIGKILL,
        Signal::Term => libc::SIGTERM,
        Signal::Usr1 => libc::SIGUSR1,
        Signal::Usr2 => libc::SIGUSR2,
        Signal::Stop => libc::SIGSTOP,
        Signal::Cont => libc::SIGCONT,
    }
}
