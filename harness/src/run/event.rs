//! What a run tells its listener. The runner knows no output format.

use crate::receipt::ClaimRecord;

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A subject's build begins. The build writes to standard error itself.
    Building {
        subject: &'a str,
    },
    /// `runs` canary runs will decide `claims` claims.
    Planned {
        claims: usize,
        runs: usize,
    },
    RunStarted {
        canary: &'a str,
    },
    RunFinished {
        canary: &'a str,
    },
    /// The scan begins, from which claims are derived.
    Scanning {
        documents: usize,
    },
    /// A selected claim has its verdict.
    Judged(&'a ClaimRecord),
}

pub type Listener<'a> = &'a mut dyn FnMut(Event);
