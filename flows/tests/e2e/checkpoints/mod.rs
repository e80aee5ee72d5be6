//! Checkpoints, end to end.

mod capture;
mod commands;
mod crashes;
mod damage;
mod head;
mod model;
mod retention;
mod rollback;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::Value;

use crate::support::World;

const MIB: u64 = 1 << 20;

/// Longer than the tick of file times, so that the stat cache trusts what was written before.
const SETTLE: &str = "sleep 0.1";

#[derive(Clone, Debug, PartialEq)]
enum Held {
    File(u32, Vec<u8>),
    Link(PathBuf),
    Folder(u32),
    Special,
}

type State = BTreeMap<PathBuf, Held>;

/// Everything below a folder.
fn state(folder: &Path) -> State {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter();
    let held = entries.map(|entry| {
        let entry = entry.unwrap();
        let (path, kind) = (entry.path(), entry.file_type());
        let mode = entry.metadata().unwrap().permissions().mode() & 0o7777;
        let held = match () {
            () if kind.is_file() => Held::File(mode, fs::read(path).unwrap()),
            () if kind.is_symlink() => Held::Link(fs::read_link(path).unwrap()),
            () if kind.is_dir() => Held::Folder(mode),
            () => Held::Special,
        };
        (path.strip_prefix(folder).unwrap().to_owned(), held)
    });
    held.collect()
}

impl World {
    /// The project, `.git` included.
    fn project(&self) -> State {
        state(&self.path("repo"))
    }

    /// Newest first.
    fn checkpoint_field(&self, field: &str) -> Vec<String> {
        let log: Vec<Value> = serde_json::from_str(&self.sh("belay log --json")).unwrap();
        let fields = log.iter().map(|one| one[field].as_str().unwrap().into());
        fields.collect()
    }

    fn checkpoint_messages(&self) -> Vec<String> {
        self.checkpoint_field("message")
    }

    fn store_status(&self) -> Value {
        serde_json::from_str(&self.sh("belay status --json")).unwrap()
    }

    /// As `du` sees it.
    fn store_size(&self) -> u64 {
        let kibibytes = self.sh("du -sk $BELAY_HOME/store | cut -f1");
        kibibytes.trim().parse::<u64>().unwrap() << 10
    }

    #[track_caller]
    fn fsck_store(&self) {
        self.sh("git --git-dir=$BELAY_HOME/store fsck --strict --no-dangling");
    }

    /// Checks that, after `change`, a rollback gives back the project as it was, and that a second
    /// one undoes the first.
    #[track_caller]
    fn round_trip(&self, change: &str) {
        self.sh("belay checkpoint");
        let before = self.project();
        self.sh(change);
        let after = self.project();
        assert_ne!(before, after);
        self.sh("belay rollback 1 --yes");
        assert_eq!(self.project(), before);
        self.sh("belay rollback 1 --yes");
        assert_eq!(self.project(), after);
        self.fsck_store();
    }

    /// Runs a script that permission bits bind, even when the tests run as root.
    fn run_bound_by_modes(&self, script: &str) -> Assert {
        let mut bash = self.command("bash");
        #[cfg(target_os = "linux")]
        if rustix::process::geteuid().is_root() {
            use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set as give_up};
            let give_up = || {
                give_up(CapabilitySet::DAC_OVERRIDE)?;
                Ok(give_up(CapabilitySet::DAC_READ_SEARCH)?)
            };
            // SAFETY: the closure makes two system calls and nothing else.
            unsafe { std::os::unix::process::CommandExt::pre_exec(&mut bash, give_up) };
        }
        bash.args(["-euo", "pipefail", "-c", script]).assert()
    }
}

/// A command that writes that many kibibytes that cannot be compressed.
fn noise(path: &str, kibibytes: u64) -> String {
    format!("head -c {} /dev/urandom >{path}", kibibytes << 10)
}

/// A command that writes enough different files to make a pack.
fn many_files(label: &str) -> String {
    format!("for n in $(seq 80); do echo {label} $n >f$n; done")
}
