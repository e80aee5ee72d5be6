//! Waits until one of the project's files changes.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use sha2::{Digest, Sha256};

use crate::error::{Context, Result};
use crate::sandbox::Cancel;

/// How long to wait for more events, since an editor's save is several in a row.
const SETTLING: Duration = Duration::from_millis(50);
/// The longest such wait, since a log in the project may never stop changing.
const LONGEST_SETTLING: Duration = Duration::from_millis(500);
const WATCHING: &str = "cannot watch the project";

pub struct Watcher {
    project: PathBuf,
    included: BTreeSet<PathBuf>,
    /// Written by the run itself.
    outputs: Vec<PathBuf>,
    notifier: RecommendedWatcher,
    wakeups: Receiver<()>,
    cancel: Cancel,
    files: HashMap<PathBuf, Seen>,
}

/// A file as it was last seen. Its content is compared, so that a build which rewrites the same bytes starts no new round.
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
            included: BTreeSet::new(),
            outputs: [outputs, &["/dev/stdout".into(), "/dev/stderr".into()]].concat(),
            notifier: notifier.context(WATCHING)?,
            wakeups,
            cancel: cancel.clone(),
            files: HashMap::new(),
        };
        watcher.look()?;
        Ok(watcher)
    }

    /// Adds files and folders that count even if they are ignored or lie outside the project.
    pub fn include(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        for path in paths {
            if self.included.insert(path.clone()) {
                for file in self.watch(&path, false)? {
                    // What was known before stays, or an edit made since would be lost.
                    if !self.files.contains_key(&file)
                        && let Ok(seen) = Seen::of(&file, None)
                    {
                        self.files.insert(file, seen);
                    }
                }
            }
        }
        Ok(())
    }

    /// The files that have changed. `None` once the run is cancelled.
    pub fn changes(&mut self) -> Result<Option<BTreeSet<PathBuf>>> {
        while !self.cancel.is_cancelled() {
            self.wakeups.recv().context(WATCHING)?;
            let latest = Instant::now() + LONGEST_SETTLING;
            while self.wakeups.recv_timeout(SETTLING).is_ok() && Instant::now() < latest {}
            let changed = self.look()?;
            if !changed.is_empty() {
                return Ok(Some(changed));
            }
        }
        Ok(None)
    }

    /// Says which files differ from the last look.
    fn look(&mut self) -> Result<BTreeSet<PathBuf>> {
        let mut paths = self.watch(&self.project.clone(), true)?;
        for path in self.included.clone() {
            paths.extend(self.watch(&path, false)?);
        }
        let mut before = std::mem::take(&mut self.files);
        let mut changed = BTreeSet::new();
        for path in paths {
            let old = before.remove(&path);
            let Ok(new) = Seen::of(&path, old.as_ref()) else {
                changed.extend(old.map(|_| path));
                continue;
            };
            if old.is_none_or(|old| old.content != new.content) {
                changed.insert(path.clone());
            }
            self.files.insert(path, new);
        }
        changed.extend(before.into_keys());
        Ok(changed)
    }

    /// Watches each folder under `root`, or the one that holds it, and lists the files.
    fn watch(&mut self, root: &Path, heeds_ignores: bool) -> Result<BTreeSet<PathBuf>> {
        let outputs: Vec<_> = self.outputs.iter().flat_map(fs::canonicalize).collect();
        // In a repository, no ignore file above its root applies.
        let is_in_repository = root.ancestors().any(|it| it.join(".git").exists());
        let mut walk = ignore::WalkBuilder::new(root);
        walk.standard_filters(heeds_ignores).hidden(false);
        walk.require_git(is_in_repository);
        walk.filter_entry(|found| {
            found.file_name() != ".git" && !is_editor_temp_file(found.file_name())
        });
        let found = walk.build().flatten().map(ignore::DirEntry::into_path);
        let (folders, mut files): (BTreeSet<_>, _) = found.partition(|path| path.is_dir());
        let holder = root.parent().filter(|_| !root.is_dir());
        for folder in folders.iter().map(PathBuf::as_path).chain(holder) {
            self.notifier
                .watch(folder, RecursiveMode::NonRecursive)
                .or_else(|cause| if folder.exists() { Err(cause) } else { Ok(()) })
                .context(WATCHING)?;
        }
        files.retain(|path| path.is_file() && !outputs.contains(path));
        Ok(files)
    }
}

/// Whether this is a swap, backup or lock file, which an editor writes beside the one that is being edited.
fn is_editor_temp_file(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.ends_with(['~', '#']) || name.ends_with(".swp") || name.starts_with(".#")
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
