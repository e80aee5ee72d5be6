//! The user's own guards: `belay.check` commands and git hooks.

use std::ffi::OsString;
use std::path::Path;

use crate::error::{Error, Reason, Result};
use crate::git::{Call, Git, command_in};
use crate::settings::Settings;

pub fn checks(folder: &Path, settings: &Settings) -> Result<()> {
    for check in &settings.checks {
        let mut shell = Call::new(command_in(folder, "sh")).arg("-c").arg(check);
        let output = shell.output()?;
        if !output.status.success() {
            return Err(failed(&format!("The check `{check}`"), &output.said()));
        }
    }
    Ok(())
}

/// Commits the index, under the hooks of `checkout`, and gives the new commit.
pub fn commit(git: &Git, checkout: &Path, settings: &Settings, message: &str) -> Result<String> {
    let mut arguments: Vec<OsString> = Vec::new();
    // A relative path names a folder that is often untracked, and so missing from a worktree.
    let hooks = settings.raw.last("core.hooksPath");
    let hooks = hooks.map(|hooks| checkout.join(hooks));
    if let Some(hooks) = hooks.filter(|hooks| hooks.is_dir()) {
        let mut setting = OsString::from("core.hooksPath=");
        setting.push(hooks);
        arguments.extend(["-c".into(), setting]);
    }
    arguments.extend(["commit", "-q", "--cleanup=whitespace", "--file=-"].map(Into::into));
    let mut call = git.call(arguments).input(message);
    let output = call.output()?;
    match output.status.code() {
        Some(0) => git.call(["rev-parse", "HEAD"]).text(),
        Some(1) => Err(failed("A git hook", &output.said())),
        _ => Err(call.failure(&output)),
    }
}

fn failed(what: &str, said: &str) -> Error {
    let message = format!("{what} failed. Fix what it found, then try again.\n{said}");
    Error::refused(Reason::CheckFailed, message.trim_end())
}
