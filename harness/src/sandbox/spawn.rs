//! Describes a process to start.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use super::environment::{Environment, extend_path};
use super::keeper::Exec;
use crate::error::{Problem, Result};

/// What comes between `bash` and a script.
pub(super) const BASH_OPTIONS: [&str; 4] = ["-euo", "pipefail", "-c", "--"];

/// `$TERM` on a terminal, unless the canary sets another.
const TERMINAL_TYPE: &str = "xterm-256color";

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
    path_last: Vec<PathBuf>,
    pub(super) input: Input,
    pub(super) merge_output: bool,
    pub(super) terminal: bool,
}

/// The script or the program, and then the arguments.
impl fmt::Display for Spawn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.program {
            Program::Script(script) => f.write_str(script.trim())?,
            Program::Named(name) => name.display().fmt(f)?,
        }
        let mut args = self.args.iter();
        args.try_for_each(|arg| write!(f, " {}", arg.display()))
    }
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
            path_last: Vec::new(),
            input: Input::Null,
            merge_output: false,
            terminal: false,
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

    /// Puts a folder after all others on `PATH`.
    pub fn path_last(mut self, folder: impl AsRef<Path>) -> Self {
        self.path_last.push(folder.as_ref().to_owned());
        self
    }

    /// Gives it a controlling terminal for all three streams. What the terminal receives counts
    /// as standard output, and input is typed.
    pub fn terminal(mut self, wanted: bool) -> Self {
        self.terminal = wanted;
        self
    }

    pub fn input(mut self, input: Input) -> Self {
        self.input = input;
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

    /// The command line to execute, given the folder and variables that it inherits.
    pub(super) fn exec(&self, bash: &Path, dir: &Path, inherited: &Environment) -> Result<Exec> {
        let found = dir.join(&self.dir).canonicalize().ok();
        let Some(dir) = found.filter(|dir| dir.is_dir()) else {
            let message = format!("there is no folder `{}` to run in", self.dir.display());
            return Err(Problem::new(message));
        };
        let mut variables = inherited.clone();
        variables.extend(self.env.clone());
        variables.insert("PWD".into(), dir.clone().into());
        if self.terminal {
            let kind = variables.entry("TERM".into());
            kind.or_insert_with(|| TERMINAL_TYPE.into());
        }
        extend_path(&mut variables, &self.path, &self.path_last)?;
        let (program, mut words) = match &self.program {
            Program::Named(name) => (find(name, &dir, &variables)?, vec![name.as_os_str()]),
            Program::Script(script) => {
                let mut words = vec![bash.as_os_str()];
                words.extend(BASH_OPTIONS.map(OsStr::new));
                words.extend([script, "bash"].map(OsStr::new));
                (bash.to_owned(), words)
            }
        };
        words.extend(self.args.iter().map(OsString::as_os_str));
        Exec::new(&dir, &program, words.into_iter(), &variables)
    }
}

/// Looks a program up as a process would that starts in `dir` with these variables.
fn find(name: &OsStr, dir: &Path, variables: &Environment) -> Result<PathBuf> {
    let path = variables.get(OsStr::new("PATH"));
    let folders = path.into_iter().flat_map(env::split_paths);
    let path = env::join_paths(folders.map(|folder| dir.join(folder))).ok();
    which::which_in(name, path, dir)
        .map_err(|_| Problem::new(format!("cannot find `{}`", name.display())))
}
