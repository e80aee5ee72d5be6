//! Printing and asking. A reader that has gone away never stops a command halfway.

use std::io::{self, IsTerminal, Write};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

static VERBOSE: AtomicBool = AtomicBool::new(false);

/// Like `println!`, but a closed pipe is no panic.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stdout(), $($text)*);
    }};
}

/// Like `eprintln!`, but a closed pipe is no panic.
macro_rules! note {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($text)*);
    }};
}

pub(crate) use {note, say};

/// Turns [`announce`] on.
pub fn be_verbose() {
    VERBOSE.store(true, Ordering::Relaxed);
}

/// Under `--verbose`, shows a command that is about to start, quoted as a shell would need it.
pub fn announce(command: &Command) {
    if VERBOSE.load(Ordering::Relaxed) {
        let words = std::iter::once(command.get_program()).chain(command.get_args());
        let words = Vec::from_iter(words.map(|word| word.to_string_lossy()));
        let line = shlex::try_join(words.iter().map(AsRef::as_ref));
        note!("+ {}", line.unwrap_or_default());
    }
}

/// Whether a person at a terminal answered yes. With no terminal, nobody did.
pub fn approved(question: &str) -> bool {
    let mut answer = String::new();
    io::stdin().is_terminal()
        && write!(io::stderr(), "{question} [y/N] ").is_ok()
        && io::stdin().read_line(&mut answer).is_ok()
        && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
