//! One command in a test's sandbox, ending in an assertion.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Output;
use std::time::Instant;

use assert_cmd::assert::Assert;

use super::{Sandbox, or_panic};
use crate::sandbox::{Ending, Input, Spawn, Stream};

/// Made by [`Sandbox::command`] or [`Sandbox::script`].
#[must_use = "nothing runs until `assert` is called"]
pub struct Command<'a> {
    sandbox: &'a Sandbox,
    spawn: Spawn,
    label: String,
}

impl<'a> Command<'a> {
    pub(super) fn new(sandbox: &'a Sandbox, spawn: Spawn, label: &str) -> Self {
        Self {
            sandbox,
            spawn: spawn.envs(&sandbox.variables),
            label: label.to_owned(),
        }
    }

    /// Adds arguments, which a script finds in `$1` and so on.
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        for arg in args {
            self.label += &format!(" {:?}", arg.as_ref());
            self.spawn = self.spawn.args([arg]);
        }
        self
    }

    /// Runs it in another folder.
    pub fn dir(mut self, dir: impl AsRef<Path>) -> Self {
        self.spawn = self.spawn.dir(dir);
        self
    }

    /// Sets a variable.
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.spawn = self.spawn.env(name, value);
        self
    }

    /// Gives it this standard input.
    pub fn stdin(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.spawn = self.spawn.input(Input::Bytes(bytes.into()));
        self
    }

    /// Runs it to its end. What it leaves in the background lasts as long as the sandbox.
    ///
    /// # Panics
    /// If it cannot start or runs out of time, so that `failure()` never passes for those.
    #[track_caller]
    pub fn assert(self) -> Assert {
        let (label, timeout) = (self.label, self.sandbox.timeout);
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut inner = self.sandbox.inner.borrow_mut();
        let inner = inner.as_mut().expect("it is there until it is dropped");
        let keep = |stream, bytes: &[u8]| match stream {
            Stream::Stdout => stdout.extend(bytes),
            Stream::Stderr => stderr.extend(bytes),
        };
        let ending = inner.run(&self.spawn, Instant::now() + timeout, keep);
        let Ending::Exited(status) = or_panic(ending) else {
            let [stdout, stderr] = [&stdout, &stderr].map(|bytes| String::from_utf8_lossy(bytes));
            panic!("`{label}` timed out after {timeout:?}\nstdout: {stdout}\nstderr: {stderr}");
        };
        let output = Output {
            status,
            stdout,
            stderr,
        };
        Assert::new(output).append_context("command", label)
    }
}
