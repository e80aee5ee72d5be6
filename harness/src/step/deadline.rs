//! Holds docanary's own reading to a canary's timeout, since a subject decides how much there is.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Instant;

use super::{Halt, Performed};
use crate::sandbox::Cancel;

/// How much is read between two looks at the clock.
const STRETCH: u64 = 1 << 20;

pub struct Deadline {
    pub at: Instant,
    pub cancel: Cancel,
}

impl Deadline {
    /// Halts if the time is up or the run was cancelled.
    pub fn is_met(&self) -> Performed {
        if self.cancel.is_cancelled() {
            Err(Halt::Cancelled)
        } else if self.at <= Instant::now() {
            Err(Halt::TimedOut)
        } else {
            Ok(())
        }
    }

    /// Copies a file for as long as there is time.
    pub fn copy(&self, file: &Path, to: &mut impl Write) -> io::Result<()> {
        let file = File::open(file)?;
        while self.is_met().is_ok() {
            if io::copy(&mut (&file).take(STRETCH), to)? < STRETCH {
                return Ok(());
            }
        }
        Err(ErrorKind::TimedOut.into())
    }
}
