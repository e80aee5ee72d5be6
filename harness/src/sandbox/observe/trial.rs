//! Finds out whether this system can observe, by observing one small script.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Access, Activities, Observer, native};
use crate::error::{Problem, Result};
use crate::sandbox::{Sandbox, Spawn};

const FILE: &str = "observed";

#[derive(Default)]
struct Trial(Mutex<Option<Result<()>>>);

impl Trial {
    fn conclude(&self, outcome: Result<()>) {
        let mut first = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        first.get_or_insert(outcome);
    }
}

impl Observer for Trial {
    fn activities(&self) -> Activities {
        Activities::ALL
    }

    fn saw(&self, access: &Access, _program: &dyn Fn() -> String) {
        if matches!(access, Access::Write(file) if file.path.ends_with(FILE)) {
            self.conclude(Ok(()));
        }
    }

    fn missed(&self, why: &str) {
        self.conclude(Err(Problem::new(why)));
    }
}

/// The error says why it cannot.
pub fn trial(mut sandbox: Sandbox) -> Result<()> {
    native::probe().map_err(Problem::new)?;
    let trial = Arc::new(Trial::default());
    sandbox.begin_observing(trial.clone());
    let deadline = Instant::now() + Duration::from_secs(60);
    let ran = sandbox.run(&Spawn::script(format!(": >{FILE}")), deadline, |_, _| {});
    ran.map_err(|cause| {
        Problem::new(format!(
            "seccomp takes no listener here, as when docanary is itself observed ({cause})"
        ))
    })?;
    let mut outcome = trial.0.lock().unwrap_or_else(PoisonError::into_inner);
    let unseen = || Err(Problem::new("a trial write was not seen"));
    outcome.take().unwrap_or_else(unseen)
}
