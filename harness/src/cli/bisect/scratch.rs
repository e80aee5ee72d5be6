//! A throwaway clone of the project's repository, in which a claim is verified at any commit.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::error::{Context, Problem, Result};
use crate::receipt::{ClaimRecord, Receipt, Status};
use crate::sandbox::Cancel;

pub struct Scratch {
    folder: TempDir,
    /// The project's folder within the repository.
    prefix: String,
    cancel: Cancel,
}

pub enum Outcome {
    Judged(Box<ClaimRecord>),
    /// What `verify` said in place of a verdict: the build failed, say, or the claim is not there.
    Unjudged(String),
}

impl Outcome {
    pub fn status(&self) -> Option<Status> {
        match self {
            Self::Judged(claim) => Some(claim.status),
            Self::Unjudged(_) => None,
        }
    }

    pub fn label(&self) -> &'static str {
        self.status().map_or("no verdict", Status::label)
    }

    pub fn reason(&self) -> &str {
        match self {
            Self::Judged(claim) => claim.reason.as_deref().unwrap_or_default(),
            Self::Unjudged(said) => said,
        }
    }
}

impl Scratch {
    /// Clones the repository that holds `project`, and gives the commits that `ends` name there.
    pub fn of(project: &Path, ends: [&str; 2]) -> Result<(Self, [String; 2])> {
        let ask = |args: &[&str]| answer(finish(command("git", project).args(args))?);
        let root = ask(&["rev-parse", "--show-toplevel"])?;
        let commit = |name: &str| {
            let named = format!("{name}^{{commit}}");
            ask(&["rev-parse", "--verify", "--end-of-options", &named])
                .map_err(|_| Problem::new(format!("`{name}` names no commit")))
        };
        let [good, bad] = [commit(ends[0])?, commit(ends[1])?];
        ask(&["merge-base", "--is-ancestor", &good, &bad]).map_err(|_| {
            Problem::new(format!("{} is not an ancestor of {}", ends[0], ends[1]))
                .help("give --good an earlier commit of the same history")
        })?;
        let clone = Self {
            cancel: Cancel::on_signals()?,
            folder: TempDir::with_prefix("docanary-bisect-").context("cannot make a folder")?,
            prefix: ask(&["rev-parse", "--show-prefix"])?,
        };
        std::fs::create_dir(clone.root()).context("cannot make a folder")?;
        clone.git(&[
            "clone",
            "--quiet",
            "--shared",
            "--no-checkout",
            "--",
            &root,
            ".",
        ])?;
        Ok((clone, [good, bad]))
    }

    pub fn git(&self, args: &[&str]) -> Result<String> {
        answer(self.run_git(args)?)
    }

    /// Tells `git bisect` of a commit. It exits 2 when only skipped commits are left.
    pub fn mark(&self, term: &str, commit: &str) -> Result<()> {
        let done = self.run_git(&["bisect", term, commit])?;
        match done.status.code() {
            Some(2) => Ok(()),
            _ => answer(done).map(drop),
        }
    }

    pub fn describe(&self, commit: &str) -> Result<String> {
        self.git(&["show", "--no-patch", "--format=%h %s", commit])
    }

    /// Ignored files stay from one commit to the next, so that builds are incremental.
    pub fn verify(&self, commit: &str, id: &str) -> Result<Outcome> {
        self.git(&["checkout", "--quiet", "--force", "--detach", commit])?;
        self.git(&["clean", "--quiet", "--force", "-d"])?;
        let project = self.root().join(&self.prefix);
        if !project.join(crate::project::CONFIG_FILE).exists() {
            return Ok(Outcome::Unjudged("the commit has no docanary.yaml".into()));
        }
        let receipt = self.folder.path().join(format!("{commit}.json"));
        let docanary = std::env::current_exe().context("cannot find docanary itself")?;
        let mut verify = command(docanary, &project);
        verify
            .args(["verify", "--receipt"])
            .arg(&receipt)
            .args(["--", id]);
        let done = self.unless_cancelled(finish(&mut verify)?)?;
        let claims = Receipt::read(&receipt).into_iter().flat_map(|it| it.claims);
        Ok(match claims.into_iter().find(|claim| claim.id == id) {
            Some(claim) => Outcome::Judged(claim.into()),
            None => Outcome::Unjudged(last_error(&done)),
        })
    }

    fn root(&self) -> PathBuf {
        self.folder.path().join("repo")
    }

    fn run_git(&self, args: &[&str]) -> Result<Output> {
        let mut git = command("git", &self.root());
        git.args([
            "-c",
            "core.hooksPath=/dev/null",
            "-c",
            "log.showSignature=false",
        ]);
        self.unless_cancelled(finish(git.args(args))?)
    }

    fn unless_cancelled(&self, done: Output) -> Result<Output> {
        match self.cancel.is_cancelled() {
            true => Err(Problem::new("interrupted")),
            false => Ok(done),
        }
    }
}

/// Without the variables by which git or cargo would write into the caller's checkout.
fn command(program: impl AsRef<std::ffi::OsStr>, dir: &Path) -> Command {
    const REDIRECTING: [&str; 7] = [
        "GIT_DIR",
        "GIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_COMMON_DIR",
        "GIT_OBJECT_DIRECTORY",
        "CARGO_TARGET_DIR",
        "CARGO_BUILD_TARGET_DIR",
    ];
    let mut command = Command::new(program);
    for name in REDIRECTING {
        command.env_remove(name);
    }
    command.current_dir(dir);
    command
}

fn finish(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    command.output().context(format!("cannot run {name}"))
}

fn answer(done: Output) -> Result<String> {
    match done.status.success() {
        true => Ok(String::from_utf8_lossy(&done.stdout)
            .trim_end_matches('\n')
            .to_owned()),
        false => Err(Problem::new(format!(
            "git: {}",
            String::from_utf8_lossy(&done.stderr).trim()
        ))),
    }
}

/// docanary's own error comes after whatever a build printed.
fn last_error(done: &Output) -> String {
    let said = strip_ansi_escapes::strip_str(String::from_utf8_lossy(&done.stderr));
    let error = said
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix("error: "));
    error.map_or_else(
        || format!("verify ended with {}", done.status),
        str::to_owned,
    )
}
