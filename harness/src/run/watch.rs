//! Waits until one of the project's files changes.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use sha2::{Digest, Sha256};

use crate::error::{Context, Result};
use crate::sandbox::Cancel;

/// An editor's save is several events in a row.
const SETTLING: Duration = Duration::from_millis(50);
const WATCHING: &str = "cannot watch the project";

pub struct Watcher {
    project: PathBuf,
    /// Written by the run itself.
    outputs: Vec<PathBuf>,
    notifier: RecommendedWatcher,
    wakeups: Receiver<()>,
    cancel: Cancel,
    files: HashMap<PathBuf, Seen>,
}

/// The content counts, so that a build which rewrites the same bytes starts no new round.
struct Seen {
    modified: (SystemTime, u64),
    content: (Vec<u8>, fs::Permissions),
}

impl Watcher {
    pub fn new(project: &Path, outputs: &[PathBuf], cancel: &Cancel) -> Result<Self> {
        let (sender, wakeups) = mpsc::channel();
        let (on_cancel, cancelled) = (sender.clone(), cancel.clone());
        thread::spawn(move || {
            cancelled.wait();
            on_cancel.send(())
        });
        let notifier = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(());
            }
        });
        let mut watcher = Self {
            project: project.to_owned(),
            outputs: outputs.to_vec(),
            notifier: notifier.context(WATCHING)?,
            wakeups,
            cancel: cancel.clone(),
            files: HashMap::new(),
        };
        watcher.look()?;
        Ok(watcher)
    }

    /// The files that have changed, relative to the project. `None` once the run is cancelled.
    pub fn changes(&mut self) -> Result<Option<BTreeSet<PathBuf>>> {
        while !self.cancel.is_cancelled() {
            self.wakeups.recv().context(WATCHING)?;
            while self.wakeups.recv_timeout(SETTLING).is_ok() && !self.cancel.is_cancelled() {}
            let changed = self.look()?;
            if !changed.is_empty() {
                return Ok(Some(changed));
            }
        }
        Ok(None)
    }

    /// Watches each folder that is not ignored, and says which files differ from the last look.
    fn look(&mut self) -> Result<BTreeSet<PathBuf>> {
        let outputs: Vec<_> = self.outputs.iter().flat_map(fs::canonicalize).collect();
        let mut walk = ignore::WalkBuilder::new(&self.project);
        walk.hidden(false).require_git(false);
        walk.filter_entry(|found| found.file_name() != ".git");
        let mut before = std::mem::take(&mut self.files);
        let mut changed = BTreeSet::new();
        for path in walk.build().flatten().map(ignore::DirEntry::into_path) {
            if path.is_dir() {
                let watched = self.notifier.watch(&path, RecursiveMode::NonRecursive);
                watched
                    .or_else(|cause| if path.exists() { Err(cause) } else { Ok(()) })
                    .context(WATCHING)?;
            } else if path.is_file() && !outputs.contains(&path) {
                let old = before.remove(&path);
                let Ok(new) = Seen::of(&path, old.as_ref()) else {
                    continue;
                };
                if old.is_none_or(|old| old.content != new.content) {
                    changed.insert(path.clone());
                }
                self.files.insert(path, new);
            }
        }
        let all = changed.into_iter().chain(before.into_keys());
        Ok(all
            .flat_map(|path| path.strip_prefix(&self.project).map(Path::to_owned))
            .collect())
    }
}

impl Seen {
    fn of(path: &Path, old: Option<&Self>) -> io::Result<Self> {
        let found = path.metadata()?;
        let modified = (found.modified()?, found.len());
        let digest = match old.filter(|old| old.modified == modified) {
            Some(old) => old.content.0.clone(),
            None => {
                let mut digest = Sha256::new();
                io::copy(&mut File::open(path)?, &mut digest)?;
                digest.finalize().to_vec()
            }
        };
        let content = (digest, found.permissions());
        Ok(Self { modified, content })
    }
}
