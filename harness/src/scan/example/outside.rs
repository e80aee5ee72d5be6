//! Notes whether an example looks for something that its author had and the sandbox has not.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::error::{Context, Result};
use crate::sandbox::{Access, Activities, Activity, Host, Observer, Sandbox};

/// The kinds of file that a program may look for in its folder.
const EXTENSIONS: &str =
    "txt md rst json yaml yml toml csv html css js ts py go rs c sh png jpg log";

/// Fills a sandbox's folder with files of many kinds, and one named after each plain word of
/// `operands`. Listing a folder and testing for a file are not observed, so they show this way.
pub fn crowd(sandbox: &Sandbox, operands: &[String]) -> Result<()> {
    let kinds = EXTENSIONS.split(' ').map(|it| format!("sample.{it}"));
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "._-".contains(it);
    let is_name = |it: &&String| {
        it.len() < 100 && it.starts_with(char::is_alphanumeric) && it.chars().all(is_plain)
    };
    let mut names = kinds.chain(operands.iter().filter(is_name).cloned());
    let written = names.try_for_each(|name| fs::write(sandbox.repo().join(name), "sample\n"));
    written.context("cannot fill a sandbox")
}

pub struct Outside {
    folder: PathBuf,
    home: PathBuf,
    sought: OnceLock<String>,
}

impl Outside {
    /// Watches the processes that `sandbox` starts from now on. Where the system cannot, any of
    /// them may have sought anything.
    pub fn watch(sandbox: &mut Sandbox, host: &Host) -> Arc<Self> {
        let home = sandbox.variables().get(std::ffi::OsStr::new("HOME"));
        let outside = Arc::new(Self {
            folder: sandbox.repo().to_owned(),
            home: home.map(PathBuf::from).unwrap_or_default(),
            sought: OnceLock::new(),
        });
        match host.allows_observing() {
            Ok(()) => sandbox.begin_observing(outside.clone()),
            Err(why) => outside.missed(&why.message),
        }
        outside
    }

    /// Why the example's output may depend on where it is run.
    pub fn sought(&self) -> Option<String> {
        self.sought.get().cloned()
    }
}

impl Observer for Outside {
    fn activities(&self) -> Activities {
        Activities::from_iter([Activity::Network, Activity::Reads])
    }

    fn saw(&self, access: &Access, _: &dyn Fn() -> String) {
        let what = match access {
            Access::Connection(_) | Access::LookUp { .. } => "the network",
            // A file that is there was made by the example itself.
            Access::Read(target) if target.path.is_file() => return,
            Access::Read(target) if target.path.starts_with(&self.folder) => "files in its folder",
            Access::Read(target) if target.path.starts_with(&self.home) => {
                "files in the home folder"
            }
            _ => return,
        };
        self.sought.get_or_init(|| {
            format!("it looks for {what}, so its output may depend on the author's")
        });
    }

    fn missed(&self, why: &str) {
        self.sought
            .get_or_init(|| format!("what it reads could not be seen: {why}"));
    }
}
