//! Drives real sandboxes, all from one host and from many threads, as a run does.

mod fixtures;
mod processes;

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::{Cancel, Ending, Host, Layout, Sandbox, Setup, Spawn};

static HOST: LazyLock<Host> = LazyLock::new(|| Host::new(Cancel::new().unwrap()).unwrap());

/// Fails a test whose sandbox could not be removed.
struct Tidy;

impl Drop for Tidy {
    fn drop(&mut self) {
        assert_eq!(HOST.take_warnings(), []);
    }
}

fn setup(fixture: Option<&Arc<Layout>>) -> Setup<'_> {
    Setup {
        fixture,
        project: Path::new("/project"),
        path: &[],
        env: &[],
        nested: false,
    }
}

fn with_sandbox(test: impl FnOnce(Sandbox)) {
    let _tidy = Tidy;
    test(HOST.sandbox(&setup(None)).unwrap());
}

/// A deadline that a sound test never meets.
fn far() -> Instant {
    Instant::now() + Duration::from_secs(120)
}

fn run(sandbox: &mut Sandbox, spawn: &Spawn) -> (Ending, String) {
    let mut output = Vec::new();
    let ending = sandbox.run(spawn, far(), |_, bytes| output.extend(bytes));
    (ending.unwrap(), String::from_utf8_lossy(&output).into())
}

/// Runs a script that must succeed, and gives what it printed.
#[track_caller]
fn sh(sandbox: &mut Sandbox, script: &str) -> String {
    let (ending, output) = run(sandbox, &Spawn::script(script));
    let succeeded = matches!(ending, Ending::Exited(status) if status.success());
    assert!(succeeded, "{script}: {ending:?}\n{output}");
    output.trim_end().to_owned()
}
