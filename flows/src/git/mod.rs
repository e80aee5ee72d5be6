//! The git program, which does all of belay's work in a user's repository, so that their hooks,
//! filters and signing apply.

mod changes;
mod index;
mod path;
mod status;

use std::ffi::OsStr;
use std::io::{Read, Seek, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

pub use changes::{Blobs, Change};
pub use index::Index;
pub use path::{RepoPath, listed};
pub use status::Status;

use crate::error::{Context, Error, Result};

/// Inherited from a hook or a script, these would aim git at another repository.
const REDIRECTS: [&str; 12] = [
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
    command
}

/// Git in one working tree.
#[derive(Clone, Debug)]
pub struct Git {
    root: PathBuf,
    index: Option<PathBuf>,
}

impl Git {
    pub fn at(root: &Path) -> Self {
        let root = root.to_owned();
        Self { root, index: None }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn call<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Call {
        let mut command = command_in(&self.root, "git");
        command.args(arguments);
        if let Some(index) = &self.index {
            command.env("GIT_INDEX_FILE", index);
        }
        Call::new(command)
    }

    /// The object that a revision names, if any.
    pub fn resolve(&self, revision: &str) -> Result<Option<String>> {
        self.call(["rev-parse", "-q", "--verify", revision]).maybe()
    }

    pub fn tip(&self, branch: &str) -> Result<Option<String>> {
        self.resolve(&branch_ref(branch))
    }

    /// `None` on a detached HEAD.
    pub fn branch(&self) -> Result<Option<String>> {
        let name = self.call(["symbolic-ref", "-q", "HEAD"]).maybe()?;
        Ok(name.and_then(|name| Some(name.strip_prefix("refs/heads/")?.into())))
    }

    /// A commit's tree. Before the first commit, that is the empty one.
    pub fn tree_of(&self, commit: Option<&str>) -> Result<String> {
        match commit {
            Some(commit) => self.call(["rev-parse", &format!("{commit}^{{tree}}")]),
            None => self.call(["mktree"]),
        }
        .text()
    }

    pub fn is_ancestor(&self, older: &str, newer: &str) -> Result<bool> {
        let call = self.call(["merge-base", "--is-ancestor", older, newer]);
        Ok(call.maybe()?.is_some())
    }

    /// A commit for belay's own use, which no branch will hold: no hook, signer or identity.
    pub fn side_commit(&self, tree: &str, parent: Option<&str>, message: &str) -> Result<String> {
        let mut call = self.call(["commit-tree", "--no-gpg-sign", "-m", message, tree]);
        call.command.args(parent.iter().flat_map(|id| ["-p", id]));
        for role in ["AUTHOR", "COMMITTER"] {
            call.command.env(format!("GIT_{role}_NAME"), "belay");
            call.command.env(format!("GIT_{role}_EMAIL"), "belay");
        }
        call.text()
    }

    /// Moves a branch only if it is still at `from`. `None` is a branch with no commit.
    pub fn move_branch(&self, branch: &str, from: Option<&str>, to: Option<&str>) -> Result<()> {
        let (name, from) = (branch_ref(branch), from.unwrap_or_default());
        match to {
            Some(to) => self.call(["update-ref", "-m", "belay", &name, to, from]),
            None => self.call(["update-ref", "-d", &name, from]),
        }
        .run()
    }

    /// Every working tree of the repository, with the branch that it has checked out.
    pub fn worktrees(&self) -> Result<Vec<(PathBuf, Option<String>)>> {
        let list = self.call(["worktree", "list", "--porcelain", "-z"]);
        let mut found: Vec<(PathBuf, Option<String>)> = Vec::new();
        for field in fields(&list.bytes()?) {
            if let Some(path) = field.strip_prefix(b"worktree ") {
                found.push((OsStr::from_bytes(path).into(), None));
            } else if let Some(name) = field.strip_prefix(b"branch refs/heads/")
                && let Some((_, branch)) = found.last_mut()
            {
                *branch = Some(String::from_utf8_lossy(name).into());
            }
        }
        Ok(found)
    }

    /// What `git ls-files` lists with these options.
    pub fn files(&self, options: &[&str]) -> Result<Vec<RepoPath>> {
        let list = self.call(["ls-files", "-z"].iter().chain(options));
        Ok(fields(&list.bytes()?).map(RepoPath::new).collect())
    }
}

pub fn branch_ref(branch: &str) -> String {
    format!("refs/heads/{branch}")
}

/// Enough of an object's id for a person to read and git to find.
pub fn short(id: &str) -> &str {
    id.get(..12).unwrap_or(id)
}

/// The fields of `-z` output.
pub fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let fields = output.split(|byte| *byte == 0);
    fields.filter(|field| !field.is_empty())
}

/// One run of a program, whose output is kept.
pub struct Call {
    command: Command,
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

    /// The streams are files: a daemon that a hook starts would hold a pipe open for ever.
    pub fn output(&mut self) -> Result<Output> {
        let program = self.command.get_program().display().to_string();
        let mut run = || -> std::io::Result<Output> {
            let mut stdin = Stdio::null();
            if !self.input.is_empty() {
                let mut file = tempfile::tempfile()?;
                file.write_all(&self.input)?;
                file.rewind()?;
                stdin = file.into();
            }
            let (out, err) = (tempfile::tempfile()?, tempfile::tempfile()?);
            let command = self.command.stdin(stdin).stdout(out.try_clone()?);
            let status = command.stderr(err.try_clone()?).status()?;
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
