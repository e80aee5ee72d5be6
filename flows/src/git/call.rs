//! Running a program in a user's repository, and keeping what it says.

use std::ffi::OsStr;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use super::fence;
use crate::error::{Context, Error, Result};
use crate::lock;

/// Inherited from a hook or a script, these would aim git at another repository.
const REDIRECTS: [&str; 16] = [
    "GIT_CONFIG",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_GRAFT_FILE",
    "GIT_SHALLOW_FILE",
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_NAMESPACE",
    "GIT_PREFIX",
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
];

/// A program that runs in `folder`, and whose git commands work on the repository there.
pub fn command_in(folder: &Path, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("PWD", folder);
    for name in REDIRECTS {
        command.env_remove(name);
    }
    lock::announce_to(&mut command);
    command
}

/// One run of a program, whose output is kept.
pub struct Call {
    pub(super) command: Command,
    input: Vec<u8>,
}

pub struct Output {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Output {
    /// Both streams, to show to the user.
    pub fn said(&self) -> String {
        let both = [self.stdout.as_slice(), &self.stderr].concat();
        String::from_utf8_lossy(&both).trim_end().into()
    }
}

impl Call {
    pub fn new(command: Command) -> Self {
        let input = Vec::new();
        Self { command, input }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn input(mut self, input: impl Into<Vec<u8>>) -> Self {
        self.input = input.into();
        self
    }

    /// Runs it in a process group of its own. A git that is killed along with belay's group leaves
    /// its lock on a ref, whereas one that is stopped by the fence takes it away.
    pub fn sheltered(mut self) -> Self {
        std::os::unix::process::CommandExt::process_group(&mut self.command, 0);
        self
    }

    /// The streams are files: a daemon that a hook starts would hold a pipe open for ever.
    pub fn output(&mut self) -> Result<Output> {
        crate::terminal::announce(&self.command);
        let program = self.command.get_program().display().to_string();
        let mut run = || -> std::io::Result<Output> {
            let mut input = None;
            if program == "git" {
                input = fence::enclose(&mut self.command)?;
            }
            if !self.input.is_empty() {
                let mut file = input.map_or_else(tempfile::tempfile, Ok)?;
                file.write_all(&self.input)?;
                file.rewind()?;
                input = Some(file);
            }
            let stdin = input.map_or_else(Stdio::null, Stdio::from);
            let (out, err) = (tempfile::tempfile()?, tempfile::tempfile()?);
            let command = self.command.stdin(stdin).stdout(out.try_clone()?);
            let status = command.stderr(err.try_clone()?).status();
            // The command would otherwise keep its input open, and so locked.
            command.stdin(Stdio::null());
            let status = status?;
            let [stdout, stderr] = [out, err].map(|mut file| {
                let mut bytes = Vec::new();
                file.rewind()?;
                file.read_to_end(&mut bytes).map(|_| bytes)
            });
            Ok(Output {
                status,
                stdout: stdout?,
                stderr: stderr?,
            })
        };
        run().context(format_args!("cannot run {program}"))
    }

    pub fn bytes(mut self) -> Result<Vec<u8>> {
        let output = self.output()?;
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(self.failure(&output))
        }
    }

    pub fn text(self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes()?).trim_end().into())
    }

    pub fn run(self) -> Result<()> {
        self.bytes().map(drop)
    }

    /// For commands whose exit status 1 means "no".
    pub fn maybe(mut self) -> Result<Option<String>> {
        let output = self.output()?;
        let text = String::from_utf8_lossy(&output.stdout).trim_end().into();
        match output.status.code() {
            Some(0) => Ok(Some(text)),
            Some(1) => Ok(None),
            _ => Err(self.failure(&output)),
        }
    }

    pub fn failure(&self, output: &Output) -> Error {
        let program = self.command.get_program().display();
        let mut words = self.command.get_args().map(OsStr::to_string_lossy);
        let verb = words.find(|word| !word.starts_with('-') && !word.contains('='));
        let (verb, said) = (verb.unwrap_or_default(), output.said());
        Error::failed(format!("`{program} {verb}` failed:\n{said}"))
    }
}
