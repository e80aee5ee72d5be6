//! What a person reads at a terminal or in a CI log.
//!
//! Results go to standard output; progress, warnings and errors go to standard error.

mod diagnostic;
mod progress;
pub mod scan;
mod verbose;

use std::io;
use std::time::Duration;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

pub use self::diagnostic::difference;
pub use self::progress::Progress;
pub use self::verbose::be_verbose;
use super::{inert, overview};
use crate::error::Problem;
use crate::receipt::{Receipt, Status};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const GAP: Style = AnsiColor::Yellow.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn error(problem: &Problem) {
    show(io::stderr(), &diagnostic::error(problem));
}

pub fn warning(problem: &Problem) {
    show(io::stderr(), &diagnostic::warning(problem));
}

/// Prints the receipt's warnings, and explains each failure of its gate.
pub fn findings(receipt: &Receipt) {
    receipt.warnings.iter().for_each(warning);
    show(io::stdout(), &diagnostic::failures(receipt));
}

/// Prints the counts, what limits the run, and whether the gate holds.
pub fn summary(receipt: &Receipt) {
    let gaps = receipt.claims.iter().filter(|it| it.is_declared_gap());
    if let count @ 1.. = gaps.count() {
        let gaps = overview::plural(count, "declared gap");
        labelled(
            GAP,
            "Unchecked",
            &format!("{gaps}: see `docanary list --gaps`"),
        );
    }
    show(io::stdout(), &summed_up(receipt));
}

/// Prints findings and summary on standard error, for a verb whose output is a receipt.
pub fn aside(receipt: &Receipt) {
    let text = diagnostic::failures(receipt) + &summed_up(receipt);
    show(io::stderr(), &text);
}

/// Prints text from [`difference`], in colour where that is wanted.
pub fn say(text: &str) {
    show(io::stdout(), text);
}

/// Prints text that others wrote, such as the subjects of commits.
pub fn say_inert(text: &str) {
    say(&inert::legible(text));
}

/// Prints one line of progress.
pub fn step(label: &str, text: &str) {
    labelled(Style::new().bold(), label, text);
}

fn labelled(style: Style, label: &str, text: &str) {
    let label = paint(style, &format!("{label:>13}"));
    show(io::stderr(), &format!("{label} {}\n", inert::line(text)));
}

fn summed_up(receipt: &Receipt) -> String {
    let counts = overview::counts(receipt).map(|(status, text)| paint(style(status), &text));
    let mut lines = vec![format!(
        "{} in {:.1}s: {}",
        overview::plural(receipt.written().count(), "claim"),
        Duration::from_millis(receipt.duration_ms).as_secs_f32(),
        counts.collect::<Vec<_>>().join(", ")
    )];
    lines[0] = lines[0].trim_end_matches([':', ' ']).to_owned();
    lines.extend(overview::caveats(receipt));
    let verdict = format!("{}.", overview::verdict(receipt));
    lines.push(paint(if receipt.ok { GOOD } else { BAD }, &verdict));
    lines.join("\n") + "\n"
}

fn style(status: Status) -> Style {
    match status {
        Status::Pass => GOOD,
        Status::NotInspected | Status::Known | Status::NotRun => GAP,
        Status::Vacuous | Status::Error | Status::Fail | Status::Stale | Status::Unclaimed => BAD,
    }
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// The one way out to the terminal. Colours go first, since losing them can join two halves of a
/// runner's command.
fn show(mut stream: impl RawStream, text: &str) {
    let text = match AutoStream::choice(&stream) {
        ColorChoice::Never => crate::ansi::strip(text),
        _ => text.to_owned(),
    };
    // A reader that has left must not change the verdict.
    let _ = stream.write_all(inert::defused(&text).as_bytes());
}
