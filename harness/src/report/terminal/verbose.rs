//! `--verbose`: prints what the rest of docanary logs of the steps and commands that it runs.

use anstyle::Style;
use log::{LevelFilter, Log, Metadata, Record};

use super::labelled;

struct Verbose;

/// From now on, prints each log record of docanary's own on standard error.
pub fn be_verbose() {
    if log::set_logger(&Verbose).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

impl Log for Verbose {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            labelled(Style::new().dimmed(), "Running", &record.args().to_string());
        }
    }

    fn flush(&self) {}
}
