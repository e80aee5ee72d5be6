//! Making a commit as `git commit` does, with the user's hooks and signing, but on no branch.
//!
//! `git commit` moves the branch before anyone can look at what the hooks made of the commit. Taken
//! step by step, the commit is guarded and journalled first.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use super::call::Output;
use super::{Call, Git};
use crate::bytes::as_path;
use crate::error::{Context, Error, Reason, Result};
use crate::home::temporary_folder;

/// The hooks that run around a commit.
const OF_A_COMMIT: [&str; 4] = [
    "pre-commit",
    "prepare-commit-msg",
    "commit-msg",
    "post-commit",
];

/// The user's hooks, run in one working tree.
pub struct Hooks {
    git: Git,
    /// Overrides `core.hooksPath`.
    folder: Option<PathBuf>,
}

impl Hooks {
    /// A relative `core.hooksPath` is looked for in `checkout` first, because that folder is often
    /// untracked, and so missing from other worktrees.
    pub fn of(git: &Git, checkout: &Path) -> Result<Self> {
        let setting = git.call(["config", "--path", "core.hooksPath"]).maybe()?;
        let folder = setting.map(|folder| checkout.join(folder));
        Ok(Self {
            git: git.clone(),
            folder: folder.filter(|folder| folder.is_dir()),
        })
    }

    /// Whether a commit here could run any hook.
    pub fn may_run_on_commit(&self) -> Result<bool> {
        let configured = ["config", "--get-regexp", r"^(core\.hookspath|hook\..*)$"];
        if self.git.call(configured).maybe()?.is_some() {
            return Ok(true);
        }
        let folder = self
            .git
            .call(["rev-parse", "--git-path", "hooks"])
            .bytes()?;
        let folder = self.git.root.join(as_path(folder.trim_ascii_end()));
        Ok(OF_A_COMMIT.iter().any(|name| folder.join(name).exists()))
    }

    /// Runs the hooks that judge a commit of the index. Gives the message as they left it.
    pub fn before_commit(&self, message: &str) -> Result<Vec<u8>> {
        let folder = temporary_folder()?;
        let file = folder.path().join("COMMIT_EDITMSG");
        let tidy = |text: &[u8]| self.git.tidy_message(text);
        fs::write(&file, tidy(message.as_bytes())?).context(file.display())?;
        let git = self.as_in_a_commit()?;
        let calls: [(&str, &[&OsStr]); 3] = [
            ("pre-commit", &[]),
            ("prepare-commit-msg", &[file.as_ref(), "message".as_ref()]),
            ("commit-msg", &[file.as_ref()]),
        ];
        for (name, arguments) in calls {
            let output = self.call(&git, name, arguments).output()?;
            if !output.status.success() {
                return Err(check_failed("A git hook", &output));
            }
        }
        let message = tidy(&fs::read(&file).context(file.display())?)?;
        if message.is_empty() {
            let message = "A git hook emptied the commit's message.\nMend it, then try again.";
            return Err(Error::refused(Reason::CheckFailed, message));
        }
        Ok(message)
    }

    /// As under git, a hook that runs afterwards cannot fail the command.
    pub fn after_commit(&self) {
        if let Ok(git) = self.as_in_a_commit() {
            let _ = self.call(&git, "post-commit", &[]).run();
        }
    }

    pub fn run(&self, name: &str, arguments: &[&str]) -> Result<()> {
        let arguments: Vec<_> = arguments.iter().map(OsStr::new).collect();
        let output = self.call(&self.git, name, &arguments).output()?;
        if output.status.success() {
            return Ok(());
        }
        let said = output.said();
        Err(Error::failed(format!("the {name} hook failed:\n{said}")))
    }

    fn call(&self, git: &Git, name: &str, arguments: &[&OsStr]) -> Call {
        let mut words: Vec<OsString> = Vec::new();
        if let Some(folder) = &self.folder {
            let mut setting = OsString::from("core.hooksPath=");
            setting.push(folder);
            words.extend(["-c".into(), setting]);
        }
        words.extend(["hook", "run", "--ignore-missing", name, "--"].map(Into::into));
        words.extend(arguments.iter().map(Into::into));
        git.call(words)
    }

    /// Git with the variables that `git commit` sets for its hooks.
    fn as_in_a_commit(&self) -> Result<Git> {
        let author = self.git.call(["var", "GIT_AUTHOR_IDENT"]).text()?;
        let (name, rest) = author.split_once(" <").unwrap_or_default();
        let (address, date) = rest.split_once("> ").unwrap_or_default();
        let index = ["rev-parse", "--path-format=absolute", "--git-path", "index"];
        let index = self.git.call(index).bytes()?;
        let git = self.git.with("GIT_EDITOR", ":");
        Ok(git
            .with("GIT_INDEX_FILE", as_path(index.trim_ascii_end()))
            .with("GIT_AUTHOR_NAME", name)
            .with("GIT_AUTHOR_EMAIL", address)
            .with("GIT_AUTHOR_DATE", format!("@{date}")))
    }
}

impl Git {
    /// A message as `git commit --cleanup=whitespace` would store it.
    pub fn tidy_message(&self, text: &[u8]) -> Result<Vec<u8>> {
        self.call(["stripspace"]).input(text).bytes()
    }

    /// A commit in the user's name, signed if `commit.gpgSign` says so. No ref holds it yet.
    pub fn commit(&self, tree: &str, parents: &[&str], message: &[u8]) -> Result<String> {
        let signs = self.call(["config", "--bool", "commit.gpgSign"]).maybe()?;
        let sign = (signs.as_deref() == Some("true")).then_some("-S");
        let parents = parents.iter().flat_map(|id| ["-p", id]);
        let words = ["commit-tree", tree].into_iter().chain(sign).chain(parents);
        self.call(words).input(message).text()
    }
}

/// The refusal for a check or a hook that failed, with what it printed.
pub fn check_failed(what: &str, output: &Output) -> Error {
    let said = output.said();
    let message = format!("{what} failed. Fix what it found, then try again.\n{said}");
    Error::refused(Reason::CheckFailed, message.trim_end())
}
