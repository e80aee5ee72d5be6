//! A throwaway home and project, and bash to act in them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use assert_cmd::assert::{Assert, OutputAssertExt};
use tempfile::TempDir;

/// A folder, `$WORLD`, with `home` (`$HOME`), `belay` (`$BELAY_HOME`) and `repo`, where commands start.
pub struct World {
    root: PathBuf,
    _folder: TempDir,
}

impl World {
    /// `repo` is an empty folder.
    pub fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for name in ["home", "repo"] {
            std::fs::create_dir(root.join(name)).unwrap();
        }
        Self {
            root,
            _folder: folder,
        }
    }

    /// `repo` has one commit on main, with README.md holding "hello\n".
    pub fn with_repository() -> Self {
        let world = Self::empty();
        world.sh("git init -qb main; echo hello >README.md; git add .; git commit -qm baseline");
        world
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    /// A program in `repo`, with a clean environment and the belay under test first on `PATH`.
    pub fn command(&self, program: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_belay")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new(program);
        command
            .current_dir(self.path("repo"))
            .stdin(Stdio::null())
            .env_clear()
            .env("PATH", path)
            .env("WORLD", &self.root)
            .env("HOME", self.path("home"))
            .env("BELAY_HOME", self.path("belay"))
            .env("GIT_CEILING_DIRECTORIES", &self.root)
            .env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "Test");
            command.env(format!("GIT_{role}_EMAIL"), "test@example.invalid");
        }
        command
    }

    /// Runs a script under `bash -euo pipefail`, for the caller to judge.
    pub fn run(&self, script: &str) -> Assert {
        let mut bash = self.command("bash");
        bash.args(["-euo", "pipefail", "-c", script]);
        bash.assert().append_context("script", script.to_owned())
    }

    /// Runs a script that must succeed, and gives its standard output.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        String::from_utf8_lossy(&self.run(script).success().get_output().stdout).into()
    }
}
