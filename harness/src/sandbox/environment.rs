//! The variables and git settings that a sandbox starts with, built from nothing.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::Setup;
use super::folder::{GIT_CONFIG, HOME, TMP};
use crate::error::{Context, Result};

pub type Environment = BTreeMap<OsString, OsString>;

pub const GIT_NAME: &str = "Canary";
pub const GIT_EMAIL: &str = "canary@example.invalid";
pub const BRANCH: &str = "main";

/// Stands in for the system's git config. As the lowest layer it gives way to any `git config`
/// in a canary, and outlasts one that rewrites `~/.gitconfig`.
///
/// Maintenance is off because it detaches, and would change a repository while it is checked.
/// The formats are those that libgit2 reads, and git 3.0 defaults to others.
pub fn git_config() -> String {
    format!(
        "{}[init]\n\tdefaultBranch = {BRANCH}\n\
         \tdefaultRefFormat = files\n\tdefaultObjectFormat = sha1\n\
         [maintenance]\n\tauto = false\n",
        git_identity()
    )
}

pub fn git_identity() -> String {
    format!("[user]\n\tname = {GIT_NAME}\n\temail = {GIT_EMAIL}\n")
}

pub fn clean(root: &Path, bash: &Path, setup: &Setup) -> Result<Environment> {
    let fixed: [(&str, OsString); 11] = [
        ("PATH", env::var_os("PATH").unwrap_or_default()),
        ("HOME", root.join(HOME).into()),
        ("TMPDIR", root.join(TMP).into()),
        // Without it, every bash would look up the caller's login shell.
        ("SHELL", bash.into()),
        ("LANG", "C.UTF-8".into()),
        ("TZ", "UTC".into()),
        ("SANDBOX", root.into()),
        ("PROJECT", setup.project.into()),
        ("GIT_CONFIG_SYSTEM", root.join(GIT_CONFIG).into()),
        ("GIT_ATTR_NOSYSTEM", "1".into()),
        (
            "GIT_CEILING_DIRECTORIES",
            root.parent().unwrap_or(root).into(),
        ),
    ];
    let mut variables: Environment = fixed
        .into_iter()
        .map(|(name, value)| (name.into(), value))
        .chain(setup.env.iter().cloned())
        .collect();
    extend_path(&mut variables, setup.path, &[])?;
    Ok(variables)
}

/// Puts folders before and after those on `PATH`.
pub fn extend_path(variables: &mut Environment, first: &[PathBuf], last: &[PathBuf]) -> Result<()> {
    if first.is_empty() && last.is_empty() {
        return Ok(());
    }
    let rest = variables.get(OsStr::new("PATH"));
    let rest = rest.filter(|path| !path.is_empty());
    let rest = rest.into_iter().flat_map(env::split_paths);
    let all = first
        .iter()
        .cloned()
        .chain(rest.filter(|it| !first.contains(it)))
        .chain(last.iter().cloned());
    let path = env::join_paths(all).context(format_args!("cannot put {first:?} on PATH"))?;
    variables.insert("PATH".into(), path);
    Ok(())
}
