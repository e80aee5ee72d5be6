//! A docanary project in a temporary folder.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use docanary::receipt::{ClaimRecord, Receipt};
use tempfile::TempDir;

pub const DOCANARY: &str = env!("CARGO_BIN_EXE_docanary");

/// The one sentence of the greeter's README, bound by the claim `greets`.
pub const PROMISE: &str = "`greet` always prints hello.";

pub struct Project {
    folder: TempDir,
}

impl Project {
    pub fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        Self { folder }
    }

    /// A green project: the subject `bin/greet`, the claim `greets` and the canary `greet`.
    pub fn greeter() -> Self {
        Self::with_canary("steps:\n  - {run: greet, stdout: hello}\n")
    }

    /// The greeter, with this text as `canaries/greet.yaml`.
    pub fn with_canary(canary: &str) -> Self {
        let project = Self::empty();
        let claim = format!("  - id: greets\n    text: \"{PROMISE}\"\n    canaries: [greet]\n");
        project
            .write("docanary.yaml", "subjects:\n  greet: {path: bin/greet}\n")
            .write("bin/greet", "#!/bin/sh\necho hello\n")
            .write("README.md", format!("# Greeter\n\n{PROMISE}\n"))
            .write(
                "claims/readme.yaml",
                format!("doc: README.md\nclaims:\n{claim}"),
            )
            .write("canaries/greet.yaml", canary);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A file that starts with `#!` is made executable.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if content.as_ref().starts_with(b"#!") {
            // A child writes it: a handle of ours, inherited by another test's fork, would make
            // running it fail with "text file busy".
            let mut tee = Command::new("tee");
            tee.arg(&path)
                .write_stdin(content.as_ref())
                .assert()
                .success();
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        } else {
            fs::write(&path, content).unwrap();
        }
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn append(&self, name: &str, text: &str) -> &Self {
        self.write(name, self.read(name) + text)
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old:?}:\n{text}");
        self.write(name, text.replacen(old, new, 1))
    }

    /// A program to run in the project, with none of the caller's CI or git settings.
    pub fn process(&self, program: &str) -> std::process::Command {
        let mut process = std::process::Command::new(program);
        process
            .current_dir(self.path(""))
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env(
                "GIT_CEILING_DIRECTORIES",
                self.folder.path().parent().unwrap(),
            );
        process
    }

    pub fn command(&self) -> Command {
        Command::from_std(self.process(DOCANARY))
    }

    pub fn docanary(&self, args: &[&str]) -> Assert {
        self.command().args(args).assert()
    }

    /// Runs `verify`, expects this exit code and returns the receipt.
    pub fn verify(&self, args: &[&str], code: i32) -> Receipt {
        self.command().arg("verify").args(args).assert().code(code);
        self.receipt()
    }

    /// Runs `verify`, expects this exit code and returns the first claim.
    pub fn verdict(&self, code: i32) -> ClaimRecord {
        self.verify(&[], code).claims.remove(0)
    }

    pub fn receipt(&self) -> Receipt {
        Receipt::read(&self.path(".docanary/receipt.json")).unwrap()
    }

    pub fn git(&self, args: &[&str]) -> String {
        let mut git = Command::from_std(self.process("git"));
        git.args([
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.invalid",
        ]);
        let done = git.args(args).assert().success();
        String::from_utf8_lossy(&done.get_output().stdout)
            .trim()
            .to_owned()
    }

    /// Commits everything, in a new repository if there is none, and returns the commit.
    pub fn commit(&self, message: &str) -> String {
        self.git(&["init", "-q", "-b", "main"]);
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", message]);
        self.git(&["rev-parse", "HEAD"])
    }
}
