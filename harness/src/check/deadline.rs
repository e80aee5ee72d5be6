//! Holds docanary's own reading to a canary's timeout, since a subject decides how much there is.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Instant;

use crate::sandbox::Cancel;

/// How much is read between two looks at the clock.
const STRETCH: u64 = 1 << 20;

pub struct Deadline {
    pub at: Instant,
    pub cancel: Cancel,
}

impl Deadline {
    pub fn has_passed(&self) -> bool {
        self.cancel.is_cancelled() || self.at <= Instant::now()
    }

    pub(super) fn copy(&self, file: &Path, to: &mut impl Write) -> io::Result<()> {
        let file = File::open(file)?;
        while !self.has_passed() {
            if io::copy(&mut (&file).take(STRETCH), to)? < STRETCH {
                return Ok(());
            }
        }
        Err(ErrorKind::TimedOut.into())
    }
}
