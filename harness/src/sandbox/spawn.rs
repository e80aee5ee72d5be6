//! Describes a process to start.

use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::environment::{Environment, put_first_on_path};
use super::keeper::Exec;
use super::{plain, portable};
use crate::error::{Problem, Result};

/// Starts in under half the time that bash takes.
const DASH: &str = "/bin/dash";

/// What a process finds on its standard input.
#[derive(Clone, Debug, Default)]
pub enum Input {
    #[default]
    Null,
    Bytes(Vec<u8>),
    /// A pipe that [`Sandbox::send`](super::Sandbox::send) writes to.
    Open,
}

#[derive(Clone, Debug)]
enum Program {
    Script(String),
    Named(OsString),
}

#[derive(Clone, Debug)]
#[must_use]
pub struct Spawn {
    program: Program,
    args: Vec<OsString>,
    dir: PathBuf,
    env: Environment,
    path: Vec<PathBuf>,
    must_succeed: bool,
    pub(super) input: Input,
    pub(super) merge_output: bool,
}

impl Spawn {
    /// A script for `bash -euo pipefail`. Any arguments become `$1` and so on.
    pub fn script(script: impl Into<String>) -> Self {
        Self::new(Program::Script(script.into()))
    }

    /// A path, or a name to look up on the process's own `PATH`.
    pub fn program(name: impl Into<OsString>) -> Self {
        Self::new(Program::Named(name.into()))
    }

    fn new(program: Program) -> Self {
        Self {
            program,
            args: Vec::new(),
            dir: PathBuf::new(),
            env: Environment::new(),
            path: Vec::new(),
            must_succeed: false,
            input: Input::Null,
            merge_output: false,
        }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.args
            .extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    /// Where it starts: relative to the sandbox's working folder, or absolute.
    pub fn dir(mut self, dir: impl AsRef<Path>) -> Self {
        dir.as_ref().clone_into(&mut self.dir);
        self
    }

    pub fn env(self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.envs([(name, value)])
    }

    pub fn envs(
        mut self,
        variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Self {
        for (name, value) in variables {
            self.env.insert(name.as_ref().into(), value.as_ref().into());
        }
        self
    }

    /// Puts a folder before all others on `PATH`.
    pub fn path_first(mut self, folder: impl AsRef<Path>) -> Self {
        self.path.insert(0, folder.as_ref().to_owned());
        self
    }

    pub fn input(mut self, input: Input) -> Self {
        self.input = input;
        self
    }

    /// Whether all ways of failing count alike, which lets more scripts do without bash.
    pub fn must_succeed(mut self, must: bool) -> Self {
        self.must_succeed = must;
        self
    }

    /// Sends standard error to standard output, in the order in which they are written.
    pub fn merge_output(mut self) -> Self {
        self.merge_output = true;
        self
    }

    /// The same script after `prelude`, on its first line so that bash's line numbers hold.
    pub(super) fn after(&self, prelude: &str) -> Result<Self> {
        let Program::Script(script) = &self.program else {
            return Err(Problem::new("only scripts can race"));
        };
        Ok(Self {
            program: Program::Script(format!("{prelude}{script}")),
            ..self.clone()
        })
    }

    /// Settles its folder and variables, given those that it would otherwise inherit.
    pub(super) fn resolve(&self, dir: &Path, variables: &Environment) -> Result<Resolved<'_>> {
        let found = dir.join(&self.dir).canonicalize().ok();
        let Some(dir) = found.filter(|dir| dir.is_dir()) else {
            let message = format!("there is no folder `{}` to run in", self.dir.display());
            return Err(Problem::new(message));
        };
        let mut variables = variables.clone();
        variables.extend(self.env.clone());
        variables.insert("PWD".into(), dir.clone().into());
        put_first_on_path(&mut variables, &self.path)?;
        Ok(Resolved {
            spawn: self,
            dir,
            variables,
        })
    }
}

pub(super) struct Resolved<'a> {
    spawn: &'a Spawn,
    dir: PathBuf,
    variables: Environment,
}

impl Resolved<'_> {
    pub fn exec(&self, bash: &Path) -> Result<Exec> {
        let args = self.spawn.args.iter().map(AsRef::as_ref);
        match &self.spawn.program {
            Program::Named(name) => self.find(name, args),
            Program::Script(script) => {
                let options = ["-euo", "pipefail", "-c", "--", script, "bash"].map(OsStr::new);
                self.find(bash.as_ref(), options.into_iter().chain(args))
            }
        }
    }

    /// The same without bash, if that makes no difference.
    pub fn shortcut(&self) -> Option<Exec> {
        let Program::Script(script) = &self.spawn.program else {
            return None;
        };
        self.plainly(script).or_else(|| self.portably(script))
    }

    fn plainly(&self, script: &str) -> Option<Exec> {
        let commands = plain::commands(script, &self.variables)?;
        let (last, earlier) = commands.split_last()?;
        if earlier.is_empty() {
            let (name, args) = last.words.split_first()?;
            let args = args.iter().map(AsRef::as_ref);
            return self.find(name.as_ref(), args).ok();
        }
        // The shells differ over the signals that a process in the background may be sent.
        if matches!(self.spawn.input, Input::Open) {
            return None;
        }
        // Bash too gives its own place to the last.
        let script = format!("{}exec {}", &script[..last.at], &script[last.at..]);
        self.under_dash(&script, commands.iter().map(|it| &it.words[0]))
    }

    fn portably(&self, script: &str) -> Option<Exec> {
        let programs =
            (self.spawn.must_succeed).then(|| portable::programs(script, &self.variables));
        self.under_dash(script, programs.flatten()?.iter())
    }

    /// The shells differ over a program that is missing or has no `#!`.
    fn under_dash<'a>(
        &self,
        script: &str,
        programs: impl Iterator<Item = &'a String>,
    ) -> Option<Exec> {
        for name in BTreeSet::from_iter(programs) {
            let program = self.locate(name.as_ref()).ok()?;
            is_executable_format(&program).ok()?.then_some(())?;
        }
        let args = ["-euc", script].map(OsStr::new);
        self.find(DASH.as_ref(), args.into_iter()).ok()
    }

    fn find<'a>(&self, name: &'a OsStr, args: impl Iterator<Item = &'a OsStr>) -> Result<Exec> {
        let args = Vec::from_iter([name].into_iter().chain(args));
        Exec::new(
            &self.dir,
            &self.locate(name)?,
            args.into_iter(),
            &self.variables,
        )
    }

    fn locate(&self, name: &OsStr) -> Result<PathBuf> {
        // Relative folders on `PATH`, and the empty one, start from where the process will.
        let path = self.variables.get(OsStr::new("PATH"));
        let folders = path.into_iter().flat_map(env::split_paths);
        let path = env::join_paths(folders.map(|folder| self.dir.join(folder))).ok();
        which::which_in(name, path, &self.dir)
            .map_err(|_| Problem::new(format!("cannot find `{}`", name.display())))
    }
}

fn is_executable_format(program: &Path) -> io::Result<bool> {
    let mut start = [0; 4];
    File::open(program)?.read_exact(&mut start)?;
    Ok(start.starts_with(b"#!") || start == *b"\x7fELF")
}
