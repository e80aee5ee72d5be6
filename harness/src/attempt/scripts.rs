//! The steps that run scripts to their end: `run` and `race`.

use super::stage::{Halt, Performed, Stage};
use crate::canary::{Exit, Outputs, Scripts};
use crate::check::{self, Check, quote};
use crate::receipt::StepRecord;
use crate::sandbox::{Input, Spawn};

/// The most that `save` takes. The system limits a variable to twice this.
const MOST_SAVED: usize = 64 << 10;

impl Stage<'_> {
    /// How to start one of `scripts`. A missing folder is the subject's doing, so it is a check.
    pub fn spawn_of(
        &self,
        scripts: &Scripts,
        script: &str,
        record: &mut StepRecord,
    ) -> Result<Spawn, Halt> {
        record.script = Some(scripts.each.join("\n"));
        let own = scripts.env.iter().map(|(k, v)| (k, self.expand(v)));
        let mut spawn = Spawn::script(script).envs(&self.added).envs(own);
        if let Some(folder) = &self.path_first {
            spawn = spawn.path_first(folder);
        }
        if let Some(text) = &scripts.stdin {
            spawn = spawn.input(Input::Bytes(self.expand(text).into()));
        }
        let (name, path) = self.locate(scripts.folder.as_deref().unwrap_or("."));
        if !path.is_dir() {
            (record.checks).push(Check::failed(name, "a folder to run in", "none"));
            return Err(Halt::Failed);
        }
        Ok(match scripts.folder {
            Some(_) => spawn.dir(path),
            None => spawn,
        })
    }

    pub fn run(
        &mut self,
        scripts: &Scripts,
        exit: Option<&Exit>,
        outputs: &Outputs,
        save: Option<&str>,
        record: &mut StepRecord,
    ) -> Performed {
        self.in_foreground(outputs, record, |stage, record| {
            for (index, script) in scripts.each.iter().enumerate() {
                let spawn = stage.spawn_of(scripts, script, record)?;
                let process = stage.processes.sandbox.spawn(&spawn)?;
                stage.processes.in_front.push(process);
                let status = stage.processes.wait(process)?;
                let mut check = check::exit(exit, status, &[], &stage.variables);
                if scripts.each.len() > 1 {
                    check.what = format!("exit of script {}", index + 1);
                }
                let ok = check.ok;
                record.checks.push(check);
                if !ok {
                    break;
                }
            }
            Ok(())
        })?;
        if let Some(name) = save {
            let printed = self.processes.foreground.stdout.start();
            match std::str::from_utf8(printed).map(str::trim) {
                Ok(text) if printed.len() <= MOST_SAVED && !text.contains('\0') => {
                    self.set(name, text.to_owned());
                }
                _ => {
                    let expected = format!("text of at most {} KiB", MOST_SAVED >> 10);
                    (record.checks).push(Check::failed("stdout to save", expected, quote(printed)));
                }
            }
        }
        Ok(())
    }

    pub fn race(
        &mut self,
        scripts: &Scripts,
        exits: &[(Exit, usize)],
        outputs: &Outputs,
        record: &mut StepRecord,
    ) -> Performed {
        self.in_foreground(outputs, record, |stage, record| {
            let spawn = stage.spawn_of(scripts, &scripts.each[0], record)?;
            let copies = exits.iter().map(|(_, count)| count).sum();
            let processes = &mut stage.processes;
            processes.in_front = processes
                .sandbox
                .race(&spawn, copies, processes.deadline.at)?;
            let ended = processes.in_front.clone().into_iter();
            let ended: Vec<_> = ended
                .map(|it| processes.wait(it))
                .collect::<Result<_, _>>()?;
            (record.checks).push(check::exits(exits, &ended, &stage.variables));
            Ok(())
        })
    }

    /// Judges what `act`'s processes print, and shows it however they end.
    fn in_foreground(
        &mut self,
        outputs: &Outputs,
        record: &mut StepRecord,
        act: impl FnOnce(&mut Self, &mut StepRecord) -> Performed,
    ) -> Performed {
        (self.processes.clear_foreground()).watch(outputs, &self.variables);
        let ended = act(self, record);
        let printed = &self.processes.foreground;
        printed.show(record);
        ended.map(|()| {
            record
                .checks
                .extend(printed.check(outputs, &self.variables))
        })
    }
}
