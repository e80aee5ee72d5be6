//! Says what a test's sandbox starts with.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Sandbox, host, or_panic};
use crate::attempt::RunEnvironment;
use crate::canary::{Canary, Fixture, fixture_at};
use crate::error::{Context, Problem, Result};

/// Made by [`Sandbox::builder`]. One builder can make many sandboxes.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    fixture: Option<PathBuf>,
    subjects: Vec<PathBuf>,
    env: Vec<(OsString, OsString)>,
    timeout: Option<Duration>,
    keep_on_failure: bool,
}

impl Builder {
    /// Starts from a fixture's YAML file or folder, which is read and built once per process.
    /// Its `needs`, `env` and `setup` apply to each sandbox.
    pub fn fixture(mut self, path: impl Into<PathBuf>) -> Self {
        self.fixture = Some(path.into());
        self
    }

    /// Puts a program's folder first on `PATH`. Give it `env!("CARGO_BIN_EXE_name")`.
    pub fn subject(mut self, program: impl Into<PathBuf>) -> Self {
        self.subjects.push(program.into());
        self
    }

    /// Sets a variable for every command.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// How long each command may take. The default is a minute.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Leaves the folder, and prints its path, if the test panics.
    pub fn keep_on_failure(mut self) -> Self {
        self.keep_on_failure = true;
        self
    }

    /// Makes the sandbox. `$PROJECT` is the current folder: under Cargo, the package's.
    #[track_caller]
    pub fn build(&self) -> Sandbox {
        or_panic(self.try_build())
    }

    fn try_build(&self) -> Result<Sandbox> {
        let project = env::current_dir().context("cannot find the current folder")?;
        let folders = self.subjects.iter().map(|it| folder_of(&project.join(it)));
        let environment = RunEnvironment {
            host: host(),
            project: &project,
            path: folders.collect::<Result<_>>()?,
            passed: self.env.clone(),
            env: Vec::new(),
            rules: Default::default(),
        };
        let fixture = self.fixture.as_ref().map(|it| load(&project.join(it)));
        let mut canary = Canary::validated(
            "test",
            "",
            fixture.transpose()?,
            Default::default(),
            Vec::new(),
        )?;
        canary.timeout = self.timeout.unwrap_or(canary.timeout);
        // A Rust test cannot skip itself, so what would be NOT RUN is an error.
        if let Some((_, lack)) = environment.missing_requirement(&canary) {
            return Err(Problem::new(format!("cannot use the fixture: {lack}")));
        }
        let (inner, variables) = environment.prepare(&canary)?;
        Ok(Sandbox {
            root: inner.root().to_owned(),
            repo: inner.repo().to_owned(),
            inner: RefCell::new(Some(inner)),
            variables,
            timeout: canary.timeout,
            keep_on_failure: self.keep_on_failure,
        })
    }
}

fn folder_of(program: &Path) -> Result<PathBuf> {
    let folder = program.parent().filter(|_| program.is_file());
    let missing = || Problem::new(format!("there is no program at {}", program.display()));
    folder.map(Path::to_owned).ok_or_else(missing)
}

/// The host builds a fixture once for as long as it is given the same one.
fn load(path: &Path) -> Result<Arc<Fixture>> {
    static LOADED: Mutex<BTreeMap<PathBuf, Arc<Fixture>>> = Mutex::new(BTreeMap::new());
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if !loaded.contains_key(path) {
        loaded.insert(path.to_owned(), Arc::new(fixture_at(path)?));
    }
    Ok(loaded[path].clone())
}
