//! Finds what is verified less than at a base revision.

mod compare;
mod revision;
mod strictness;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use self::revision::{Revision, within};
use super::repository::Checkout;
use crate::canary::Library;
use crate::error::{Context, Problem, Result};
use crate::project::{Bound, CONFIG_FILE, Project};
use crate::receipt::Receipt;

pub struct Base<'a> {
    /// The project's folder within the repository.
    prefix: &'a Path,
    revision: Revision<'a>,
}

impl<'a> Base<'a> {
    pub fn at(checkout: Option<&'a Checkout>, name: &str) -> Result<Self> {
        let checkout = checkout.ok_or_else(|| Problem::new("--base needs a git repository"))?;
        let revision = Revision::named(&checkout.git, name).map_err(unfetched)?;
        let revision = revision.ok_or_else(|| {
            Problem::new(format!("--base names `{name}`, which is no commit here"))
                .help("fetch it first: a shallow clone lacks it")
        })?;
        Ok(Self {
            prefix: &checkout.prefix,
            revision,
        })
    }

    /// What was invalid at the base only warns: the change that repairs it has to be able to land.
    /// What git cannot produce is an error.
    pub fn compare(&self, now: &Project, bound: &Bound, receipt: &mut Receipt) -> Result<()> {
        receipt.policy.base = Some(self.revision.commit.clone());
        let Some(then) = self.project(&mut receipt.warnings)? else {
            return Ok(());
        };
        let is_new = |name: &str| {
            let path = within(self.prefix, Path::new(name));
            !path.is_some_and(|it| self.revision.has(&it)) && !then.config.is_command(name)
        };
        receipt.downgrades = compare::downgrades(&then, now, bound, is_new);
        Ok(())
    }

    /// Copies out what was under docanary at the base, and loads as much of it as is valid.
    fn project(&self, warnings: &mut Vec<Problem>) -> Result<Option<Project>> {
        let scratch = TempDir::new().context("cannot make a folder")?;
        let dir = scratch.path().join(self.prefix);
        let copy = |paths: &[PathBuf]| self.revision.copy_out(paths, scratch.path());
        copy(&[self.prefix.join(CONFIG_FILE)]).map_err(unfetched)?;
        let give_up = |cause: &dyn std::fmt::Display, warnings: &mut Vec<Problem>| {
            let message = format!("nothing was compared with the base: {cause}");
            warnings.push(Problem::new(message));
            Ok(None)
        };
        let folders = match Project::open(&dir) {
            Ok(settings) => settings.config.own_folders(),
            Err(_) if !dir.join(CONFIG_FILE).exists() => {
                let path = self.prefix.join(CONFIG_FILE);
                return give_up(&format!("it has no {}", path.display()), warnings);
            }
            Err(cause) => return give_up(&cause, warnings),
        };
        let folders = folders.iter().map(|it| within(self.prefix, it));
        let Some(folders) = folders.collect::<Option<Vec<_>>>() else {
            return give_up(&"`root` is outside the repository", warnings);
        };
        // A fixture's links are its data, and say nothing of how strict a claim is.
        let is_in_fixture =
            |path: &Path| path.parent().is_some_and(|it| it.starts_with(&folders[2]));
        for path in copy(&folders).map_err(unfetched)? {
            if !is_in_fixture(&path) {
                let cause = "is a submodule, or a link to what the commit does not hold";
                warnings.push(not_compared(format!("{} {cause}", path.display())));
            }
        }
        let copy_of = |file: &str| Some(scratch.path().join(within(self.prefix, file.as_ref())?));
        let mut then = match without_invalid_files(|| Project::open(&dir), copy_of, warnings) {
            Ok(then) if then.all_claims().next().is_some() => then,
            Ok(_) => return give_up(&"it has no claims", warnings),
            Err(cause) => return give_up(&cause, warnings),
        };
        let load = || Library::load(&then.dir, &then.config.root, then.config.rules);
        // Without its canaries the base still tells which text was bound.
        match without_invalid_files(load, copy_of, warnings) {
            Ok(library) => then.library = library,
            Err(cause) => warnings.push(not_compared(cause)),
        }
        Ok(Some(then))
    }
}

fn unfetched(cause: Problem) -> Problem {
    Problem::new(format!("cannot read the base: {cause}"))
        .help("a partial clone has to be able to fetch the base's files")
}

fn not_compared(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("not compared with the base: {cause}"))
}

/// Removes the copy of each file that `load` objects to, so that one invalid file excuses no other.
fn without_invalid_files<T>(
    load: impl Fn() -> Result<T>,
    copy_of: impl Fn(&str) -> Option<PathBuf>,
    warnings: &mut Vec<Problem>,
) -> Result<T> {
    loop {
        let cause = match load() {
            Err(cause) => cause,
            loaded => return loaded,
        };
        let file = cause.file.as_deref().filter(|file| *file != CONFIG_FILE);
        if (file.and_then(&copy_of)).is_none_or(|copy| fs::remove_file(copy).is_err()) {
            return Err(cause);
        }
        warnings.push(not_compared(cause));
    }
}
