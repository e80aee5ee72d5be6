//! What a reader has to tell the user: text that it leaves unread, and limits that stop it.

use super::Builder;
use crate::doc::{MAX_BLOCKS, MAX_EXPANSION, MAX_NESTING};
use crate::error::Problem;

/// How many warnings, and how many includes, are kept for one document.
const MAX_NOTICES: usize = 1000;

impl Builder {
    pub fn warn(&mut self, offset: usize, message: &str, help: &str) {
        if self.warnings.len() < MAX_NOTICES {
            let warning = Problem::new(message).help(help);
            self.warnings.push((offset, warning));
        }
    }

    pub fn never_closed(&mut self, what: &str, offset: usize) {
        let message =
            format!("this {what} is never closed, so what follows it is not read as text");
        self.warn(offset, &message, "close it");
    }

    /// Notes that the document takes in the text of another file, which is not read.
    pub fn include(&mut self, path: &str, offset: usize) {
        if self.includes.len() < MAX_NOTICES {
            self.includes.push((offset, path.trim().to_owned()));
        }
    }

    /// Notes that the document takes in the docstring of `name`, which is not read either.
    pub fn docstring(&mut self, name: &str, offset: usize) {
        if self.docstrings.len() < MAX_NOTICES {
            self.docstrings.push((offset, name.trim().to_owned()));
        }
    }

    pub fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    /// Stops the reading, because the document has passed a limit.
    fn refuse(&mut self, offset: usize, limit: &str, help: &str) {
        let problem = Problem::new(format!("{limit}, the limit for a document"));
        self.refusal.get_or_insert((offset, problem.help(help)));
    }

    /// Counts one more block against the limit, which bounds the memory that a document takes.
    pub(super) fn count(&mut self, offset: usize) {
        self.counted += 1;
        if self.counted > MAX_BLOCKS && !self.is_refused() {
            self.refuse_blocks(offset);
        }
    }

    pub fn refuse_blocks(&mut self, offset: usize) {
        let limit = format!("over {MAX_BLOCKS} blocks");
        self.refuse(offset, &limit, "split it into smaller files");
    }

    /// Whether a reader that is `depth` levels deep may go one deeper. If not, the reading stops.
    pub fn may_nest(&mut self, depth: usize, offset: usize) -> bool {
        if depth >= MAX_NESTING && !self.is_refused() {
            let limit = format!("nested over {MAX_NESTING} levels deep");
            let help = "put fewer admonitions, lists, tags or macros inside one another";
            self.refuse(offset, &limit, help);
        }
        !self.is_refused()
    }

    /// Whether a macro or the like may add `len` bytes of text. If not, the reading stops.
    pub fn may_expand(&mut self, len: usize, offset: usize) -> bool {
        self.expanded += len;
        if self.expanded > MAX_EXPANSION && !self.is_refused() {
            let limit = format!("expands to over {} MiB of added text", MAX_EXPANSION >> 20);
            let help = "look for a macro, substitution or attribute that repeats itself";
            self.refuse(offset, &limit, help);
        }
        !self.is_refused()
    }
}
