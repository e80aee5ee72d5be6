//! Canaries in Rust: docanary's sandbox, fixtures and git facts for a `#[test]`.
//!
//! ```
//! use docanary::testing::{Sandbox, predicates::str::contains};
//!
//! let sandbox = Sandbox::new();
//! sandbox.write("notes.txt", "draft\n");
//! sandbox.run("git init -q; git add .; git commit -qm notes").success();
//! sandbox.command("git").args(["log"]).assert().stdout(contains("notes"));
//! assert_eq!(sandbox.git(".").commits("main"), 1);
//! ```
//!
//! Whatever keeps a test from going on, such as a missing fixture or a timeout, is a panic at
//! the caller's line. Tests may run in parallel.
//!
//! From the first sandbox on, libgit2 ignores the system's and the user's git config in the
//! whole test process.

#![warn(missing_docs)]

mod builder;
mod command;
mod repo;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};

pub use assert_cmd::assert::Assert;
pub use predicates;

pub use self::builder::Builder;
pub use self::command::Command;
pub use self::repo::Repo;
use crate::error::{Context, Problem, Result};
pub use crate::receipt::Boundaries;
use crate::sandbox::{self, Body, Cancel, Entry, Host, Spawn};
use crate::step::{self, Variables};

static HOST: LazyLock<Result<Host>> = LazyLock::new(|| Host::new(Cancel::new()?));

/// Which boundaries this system enforces, for a test that depends on one.
#[track_caller]
pub fn boundaries() -> Boundaries {
    host().boundaries()
}

/// A confined folder with a clean environment. Dropping it ends its processes and removes it.
///
/// Relative paths start at its working folder, `$SANDBOX/repo`.
pub struct Sandbox {
    /// Taken only when it is dropped.
    inner: RefCell<Option<sandbox::Sandbox>>,
    root: PathBuf,
    repo: PathBuf,
    /// From the fixture's `env` and `setup`.
    variables: Variables,
    timeout: Duration,
    keep_on_failure: bool,
}

impl Sandbox {
    /// A sandbox whose working folder is empty.
    #[track_caller]
    pub fn new() -> Self {
        Self::builder().build()
    }

    /// For a sandbox with a fixture, subjects, variables or another time limit.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Runs a script under `bash -euo pipefail`, with no standard input.
    #[track_caller]
    pub fn run(&self, script: &str) -> Assert {
        self.script(script).assert()
    }

    /// A script to which a folder, variables or input can be added before it runs.
    pub fn script(&self, script: &str) -> Command<'_> {
        Command::new(self, Spawn::script(script), script)
    }

    /// A program, found on the sandbox's `PATH` and run with no shell.
    pub fn command(&self, program: &str) -> Command<'_> {
        Command::new(self, Spawn::program(program), program)
    }

    /// The facts of the repository at `path`, read with libgit2.
    #[track_caller]
    pub fn git(&self, path: impl AsRef<Path>) -> Repo {
        Repo(or_panic(step::Repo::open(&self.path(path))))
    }

    /// `$SANDBOX`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The absolute form of a path in the working folder.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.repo.join(path)
    }

    /// Writes a file and any folders above it. One that starts with `#!` is made executable.
    #[track_caller]
    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let (path, content) = (self.path(path), content.as_ref());
        let entry = Entry {
            path: path.clone(),
            body: Body::Bytes(content.into()),
            mode: content.starts_with(b"#!").then_some(0o755),
            age: None,
        };
        let failed = format!("cannot write {}", path.display());
        or_panic(entry.create(&path).context(failed));
        self
    }

    /// A file's text.
    #[track_caller]
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        let path = self.path(path);
        or_panic(fs::read_to_string(&path).context(format!("cannot read {}", path.display())))
    }
}

impl Default for Sandbox {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        match self.inner.take() {
            Some(inner) if self.keep_on_failure && thread::panicking() => {
                eprintln!("the sandbox is kept in {}", inner.keep().display());
            }
            inner => drop(inner),
        }
        for warning in host().take_warnings() {
            eprintln!("warning: {warning}");
        }
    }
}

#[track_caller]
fn host() -> &'static Host {
    or_panic(HOST.as_ref().map_err(Problem::clone))
}

#[track_caller]
fn or_panic<T>(outcome: Result<T>) -> T {
    match outcome {
        Ok(value) => value,
        Err(problem) => match &problem.help {
            Some(help) => panic!("{problem}\nhelp: {help}"),
            None => panic!("{problem}"),
        },
    }
}
