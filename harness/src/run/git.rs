//! Runs the git program in the user's own repository.
//!
//! libgit2 runs no filters and misreads reftable, SHA-256, sparse and partial repositories. That
//! does no harm in a sandbox that docanary made, but here only git's own answer will do.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::{Context, Problem, Result};
use crate::project::CONFIG_FILE;

/// The variables by which a caller, such as a hook, points git at another repository or index.
pub const REDIRECTING_VARIABLES: [&str; 8] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_NAMESPACE",
    "GIT_PREFIX",
];

pub struct Git {
    /// The folder that holds `.git`.
    dir: PathBuf,
    /// Whether git may use the repository though it belongs to another user.
    is_trusted: bool,
}

impl Git {
    /// `None` if neither `project` nor a folder above it has a `.git`.
    pub fn around(project: &Path) -> Option<Self> {
        let is_repository = |git: PathBuf| git.is_file() || git.join("HEAD").exists();
        let dir = project
            .ancestors()
            .find(|it| is_repository(it.join(".git")))?;
        let owner = |path: PathBuf| path.metadata().ok().map(|found| found.uid());
        // A CI container often runs as another user than the checkout's. Whoever owns the settings
        // already chooses the build commands, so their repository can do no more.
        let is_trusted = owner(dir.join(".git")) == owner(project.join(CONFIG_FILE));
        Some(Self {
            dir: dir.to_owned(),
            is_trusted,
        })
    }

    /// A git that runs at the top of the working tree, takes no locks and asks no questions.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut git = Command::new("git");
        git.args(["--no-optional-locks", "--literal-pathspecs"]);
        git.args(["-c", "core.fsmonitor=false"]);
        if self.is_trusted {
            git.arg("-c")
                .arg(format!("safe.directory={}", self.dir.display()));
        }
        for name in REDIRECTING_VARIABLES {
            git.env_remove(name);
        }
        git.args(args)
            .current_dir(&self.dir)
            .env("GIT_TERMINAL_PROMPT", "0")
            .stdin(Stdio::null());
        git
    }

    pub fn run(&self, args: &[&str]) -> Result<Vec<u8>> {
        output(&mut self.command(args))
    }
}

/// What git printed, if it succeeded.
pub fn output(git: &mut Command) -> Result<Vec<u8>> {
    let done = git.output().context("cannot run git")?;
    if done.status.success() {
        return Ok(done.stdout);
    }
    let said = String::from_utf8_lossy(&done.stderr);
    let mut lines = said.lines().filter(|line| !line.starts_with("warning:"));
    let status = done.status.to_string();
    Err(Problem::new(format!(
        "git: {}",
        lines.next().unwrap_or(&status)
    )))
}

/// The parts of git's output that each end in `end`.
pub fn records(output: &[u8], end: u8) -> impl Iterator<Item = &[u8]> {
    output
        .split(move |&byte| byte == end)
        .filter(|it| !it.is_empty())
}

pub fn path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}
