//! Splits a terminal session into commands and the output shown for each.

/// One `$ ` line of a console block, with what follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// For bash: continuation lines and here-documents included, prompts removed.
    pub script: String,
    /// The lines shown beneath it, without trailing white space or blank lines at the end.
    pub output: Vec<String>,
    /// The line of its prompt within the block, counted from 0.
    pub line: usize,
}

/// The commands of a console block. Lines before the first prompt belong to none.
pub fn console(_body: &str) -> Vec<Command> {
    Vec::new()
}
