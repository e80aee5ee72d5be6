//! A throwaway clone of the project's repository, in which a claim is verified at any commit.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::programs::{Done, Programs};
use crate::error::{Context, Problem, Result};
use crate::project::CONFIG_FILE;
use crate::receipt::{ClaimRecord, Receipt, Status};

pub struct Scratch {
    folder: TempDir,
    /// The project's folder within the repository.
    prefix: String,
    programs: Programs,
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
        let programs = Programs::new()?;
        let ask = |args: &[&str]| programs.git(project, args)?.answer();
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
            folder: TempDir::with_prefix("docanary-bisect-").context("cannot make a folder")?,
            prefix: ask(&["rev-parse", "--show-prefix"])?,
            programs,
        };
        let words = ["clone", "--shared", "--no-checkout", "--", &root, "repo"];
        clone.programs.git(clone.folder.path(), &words)?.answer()?;
        Ok((clone, [good, bad]))
    }

    pub fn git(&self, args: &[&str]) -> Result<String> {
        self.programs.git(&self.root(), args)?.answer()
    }

    /// Tells `git bisect` of a commit. It exits 2 when only skipped commits are left.
    pub fn mark(&self, term: &str, commit: &str) -> Result<()> {
        let done = self.programs.git(&self.root(), &["bisect", term, commit])?;
        match done.status.code() {
            Some(2) => Ok(()),
            _ => done.answer().map(drop),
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
        if !project.join(CONFIG_FILE).exists() {
            return Ok(Outcome::Unjudged("the commit has no docanary.yaml".into()));
        }
        let receipt = self.folder.path().join(format!("{commit}.json"));
        let docanary = std::env::current_exe().context("cannot find docanary itself")?;
        let (verify, named) = (Path::new("verify"), Path::new("--receipt"));
        let words = [
            &docanary,
            verify,
            named,
            &receipt,
            "--".as_ref(),
            id.as_ref(),
        ];
        let done = self.programs.run(&project, &words)?;
        let claims = Receipt::read(&receipt).into_iter().flat_map(|it| it.claims);
        Ok(match claims.into_iter().find(|claim| claim.id == id) {
            Some(claim) => Outcome::Judged(claim.into()),
            None => Outcome::Unjudged(last_error(&done)),
        })
    }

    fn root(&self) -> PathBuf {
        self.folder.path().join("repo")
    }
}

/// docanary's own error comes after whatever a build printed.
fn last_error(done: &Done) -> String {
    let said = crate::ansi::strip(&done.stderr);
    let error = said
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix("error: "));
    error.map_or_else(
        || format!("verify ended with {}", done.status),
        str::to_owned,
    )
}
