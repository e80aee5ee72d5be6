//! Changing a working tree's index and files in a way that can be finished or undone after a kill.
//!
//! All is prepared in a folder beside the index, while belay holds `index.lock`:
//!
//! - `index` is the new index. One rename installs it.
//! - `old` has a hard link to each file that is about to be replaced, so that undoing needs no
//!   filter and no free space. Files are touched only while `old` exists.
//! - `changes` lists those files, since git may collect the trees before the next command comes.
//! - `entries` lists the old index. Git tells a user to remove a lock that was left behind, and
//!   whatever they have staged since is theirs.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::index::copy_with_time;
use super::{Change, Git, RepoPath, SEE_EDITS, fields, merge, names};
use crate::bytes::{Bytes, as_path};
use crate::error::{Context, Error, Result};
use crate::tree::GitDirs;
use crate::{files, json_file};

/// From one tree, or commit, to another.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Trees {
    pub from: String,
    pub to: String,
}

impl Trees {
    pub fn new(from: &str, to: &str) -> Self {
        let (from, to) = (from.into(), to.into());
        Self { from, to }
    }
}

/// Paths that are the same in both trees are left as they are, staged or not.
#[derive(Clone, Serialize, Deserialize)]
pub struct Update {
    pub folder: PathBuf,
    pub files: Option<Trees>,
    pub index: Option<Trees>,
    /// Index entries for the files that are to be left unmerged.
    pub conflicts: Vec<Bytes>,
    /// Tells this update's lock and folder from any other's.
    token: String,
}

/// Where an update keeps what it needs.
struct Places {
    index: PathBuf,
    lock: PathBuf,
    work: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Changes {
    files: Vec<Change>,
}

impl Places {
    /// The changes to files, or none if the update has not got that far.
    fn changes(&self) -> Result<Vec<Change>> {
        let changes = json_file::load::<Changes>(&self.work.join("changes"))?;
        Ok(changes.map(|changes| changes.files).unwrap_or_default())
    }
}

impl Update {
    pub fn new(folder: &Path, files: Option<Trees>, index: Option<Trees>) -> Self {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            folder: folder.into(),
            files,
            index,
            conflicts: Vec::new(),
            token: format!("belay-{}-{}", std::process::id(), now.as_nanos()),
        }
    }

    /// Locks the index, prepares the new one and writes the files. `finish` or `undo` must follow.
    pub fn begin(&self) -> Result<()> {
        let gone = || Error::failed(format!("{} is gone", self.folder.display()));
        let places = self.places().ok_or_else(gone)?;
        self.lock(&places)?;
        let git = self.copy_of_index(&places, "index")?;
        let list = places.work.join("entries");
        fs::write(&list, entries(&git)?).context(list.display())?;
        let (mut left_out, mut is_staged) = (BTreeSet::new(), false);
        if let Some(trees) = &self.files {
            let files = git.changes(&trees.from, &trees.to)?;
            let changes = Changes { files };
            json_file::save(&places.work.join("changes"), &changes)?;
            let saved = self.link_old_files(&places, &changes.files);
            saved.context(format_args!("cannot write {}", places.work.display()))?;
            if self.files == self.index && !git.is_sparse()? {
                check_out(&git, trees)?;
                is_staged = true;
            } else {
                if self.files == self.index {
                    // This fails if one of the files has just been staged.
                    let dry_run = ["read-tree", "-n", "-i", "-m", &trees.from, &trees.to];
                    git.call(dry_run).run()?;
                }
                left_out = self.write_files(&places, trees, &changes.files)?;
            }
        }
        if let Some(trees) = self.index.as_ref().filter(|_| !is_staged) {
            git.stage(&git.changes(&trees.from, &trees.to)?)?;
            git.skip(&left_out)?;
            // Only speed depends on the refresh.
            let _ = git.refresh();
        }
        git.stage_conflicts(&self.conflicts)
    }

    /// Whether someone removed the lock before the new index was installed.
    pub fn was_unlocked(&self) -> bool {
        let is_waiting = |places: &Places| places.work.join("index").exists();
        (self.places()).is_some_and(|places| is_waiting(&places) && !self.has_lock(&places))
    }

    /// Installs the new index. `rescue` is given each replaced file that was written to meanwhile.
    ///
    /// If the lock was removed, the user may have committed, reset or switched since. The index then
    /// gets only what HEAD still has, and this gives the paths at which HEAD is as it was before.
    pub fn finish(
        &self,
        mut rescue: impl FnMut(&Path, &RepoPath) -> Result<()>,
    ) -> Result<Vec<RepoPath>> {
        let Some(places) = self.places() else {
            return Ok(Vec::new());
        };
        let (prepared, mut taken_back) = (places.work.join("index"), Vec::new());
        if prepared.exists() && self.has_lock(&places) {
            fs::rename(&prepared, &places.index).context(places.index.display())?;
        } else if let Some(trees) = self.index.as_ref().filter(|_| prepared.exists()) {
            let git = Git::at(&self.folder);
            if let (Some(_), Some(_)) = (git.find_tree(&trees.from)?, git.find_tree(&trees.to)?) {
                let head = git.tree_of(git.resolve("HEAD")?.as_deref())?;
                let differing = git.changed_paths(&trees.to, &head)?;
                let mut changes = git.changes(&trees.from, &trees.to)?;
                let as_before = &differing - &git.changed_paths(&trees.from, &head)?;
                taken_back.extend(as_before);
                changes.retain(|change| !differing.contains(&change.path));
                let changes = self.not_staged_since(&places, changes)?;
                git.stage(&changes)?;
                let skipped = git.with("GIT_INDEX_FILE", &prepared).skipped();
                let skipped = skipped.unwrap_or_default();
                let paths = changes.iter().map(|change| &change.path);
                git.skip(paths.filter(|path| skipped.contains(*path)))?;
            }
        }
        if let Ok(began) = fs::metadata(places.work.join("lock")).and_then(|it| it.modified()) {
            for Change { path, .. } in places.changes()? {
                let old = places.work.join("old").join(&path);
                let found = old.symlink_metadata().ok().filter(fs::Metadata::is_file);
                if found.is_some_and(|it| it.modified().is_ok_and(|time| time > began)) {
                    rescue(&old, &path)?;
                }
            }
        }
        self.clear(&places).map(|()| taken_back)
    }

    /// Puts the old files back. Gives the paths that someone else has written since, which stay.
    pub fn undo(&self) -> Result<Vec<RepoPath>> {
        let Some(places) = self.places() else {
            return Ok(Vec::new());
        };
        let (old, mut edited) = (places.work.join("old"), Vec::new());
        if old.exists() {
            let (git, mut changes) = (Git::at(&self.folder), places.changes()?);
            if !self.has_lock(&places) {
                changes = self.not_staged_since(&places, changes)?;
            }
            for change in changes.iter().rev() {
                if !self.take_back(&git, change, &old.join(&change.path))? {
                    edited.push(change.path.clone());
                }
            }
            for change in &changes {
                let restored = self.restore(change, &old.join(&change.path));
                restored.context(format_args!("cannot restore {}", change.path))?;
            }
        }
        self.clear(&places).map(|()| edited)
    }

    /// `None` if the folder is no working tree any more.
    fn places(&self) -> Option<Places> {
        let own = GitDirs::of(&self.folder)?.own;
        Some(Places {
            index: own.join("index"),
            lock: own.join("index.lock"),
            work: own.join(&self.token),
        })
    }

    /// Takes git's lock on the index, with a file whose content shows that it is this update's.
    fn lock(&self, places: &Places) -> Result<()> {
        let draft = places.work.join("lock");
        let written = fs::create_dir(&places.work).and_then(|()| fs::write(&draft, &self.token));
        written.context(format_args!("cannot write {}", draft.display()))?;
        // An editor's `git status` holds the lock for a moment.
        for _ in 0..50 {
            // Unlike writing, linking cannot be cut short. Not every file system can do it.
            let taken = fs::hard_link(&draft, &places.lock)
                .or_else(|_| File::create_new(&places.lock)?.write_all(self.token.as_bytes()));
            match taken {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                taken => return taken.context(places.lock.display()),
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        Err(Error::failed(format!(
            "{} exists, so another git is at work there\n\
             Try again when it has ended. If none is running, remove that file.",
            places.lock.display()
        )))
    }

    fn has_lock(&self, places: &Places) -> bool {
        let is_token = |found: fs::Metadata| found.len() == self.token.len() as u64;
        fs::metadata(&places.lock).is_ok_and(is_token)
            && fs::read(&places.lock).is_ok_and(|text| text == self.token.as_bytes())
    }

    fn copy_of_index(&self, places: &Places, name: &str) -> Result<Git> {
        let copy = places.work.join(name);
        if places.index.exists() {
            copy_with_time(&places.index, &copy).context(copy.display())?;
        }
        Ok(Git::at(&self.folder).with("GIT_INDEX_FILE", copy))
    }

    fn link_old_files(&self, places: &Places, changes: &[Change]) -> io::Result<()> {
        let draft = places.work.join("linking");
        fs::create_dir(&draft)?;
        for Change { path, .. } in changes {
            if files::file_below(&self.folder, path).is_some() {
                files::link_or_copy(&self.folder.join(path), &draft.join(path))?;
            }
        }
        fs::rename(draft, places.work.join("old"))
    }

    /// Writes the files without the index. Gives those that a sparse checkout leaves out, which the
    /// index has to be told.
    fn write_files(
        &self,
        places: &Places,
        trees: &Trees,
        changes: &[Change],
    ) -> Result<BTreeSet<RepoPath>> {
        let git = Git::at(&self.folder);
        // Git sees these paths alone. It would remove any other that is outside of a sparse
        // checkout, taking it for committed.
        let side = |changes: &[Change]| {
            let present = changes.iter().filter(|change| !change.is_deletion());
            git.tree_with(&git.tree_of(None)?, &Vec::from_iter(present.cloned()))
        };
        let before = side(&git.changes(&trees.to, &trees.from)?)?;
        let scratch = git.with("GIT_INDEX_FILE", places.work.join("scratch"));
        scratch.call(["read-tree", &before]).run()?;
        check_out(&scratch, &Trees::new(&before, &side(changes)?))?;

        let skipped = scratch.skipped()?;
        let mut needed = match &self.index {
            Some(index) => git.changed_paths(&index.to, &trees.to)?,
            None => skipped.clone(),
        };
        needed.extend(merge::paths_of(&self.conflicts));
        let write = ["checkout-index", "--ignore-skip-worktree-bits"];
        let write = scratch.call(write.into_iter().chain(["-z", "--stdin"]));
        write.input(names(skipped.intersection(&needed))).run()?;
        Ok(&skipped - &needed)
    }

    /// Those of the changes at whose paths the index still has what it had when it was locked.
    fn not_staged_since(&self, places: &Places, mut changes: Vec<Change>) -> Result<Vec<Change>> {
        let list = places.work.join("entries");
        let before = fs::read(&list).context(list.display())?;
        let now = entries(&Git::at(&self.folder))?;
        let [before, now] = [&before, &now].map(|list| BTreeSet::from_iter(fields(list)));
        let staged = before.symmetric_difference(&now);
        let staged = staged.filter_map(|entry| Some(entry.split_once_str("\t")?.1));
        let staged: BTreeSet<_> = staged.collect();
        changes.retain(|change| !staged.contains(change.path.bytes()));
        Ok(changes)
    }

    /// Removes what the update wrote at a path. False if what is there is someone else's.
    fn take_back(&self, git: &Git, change: &Change, old: &Path) -> Result<bool> {
        let place = self.folder.join(&change.path);
        if let Some(found) = files::file_below(&self.folder, &change.path) {
            let identity = |it: &fs::Metadata| (it.dev(), it.ino());
            if old
                .symlink_metadata()
                .is_ok_and(|it| identity(&it) == identity(&found))
            {
                return Ok(true);
            }
            if !files::is_start_of(&place, old) && !git.is_checked_out_or_begun(&place, change) {
                return Ok(false);
            }
            fs::remove_file(&place).context(place.display())?;
        }
        if change.old.is_empty() && files::is_reached_without_links(&self.folder, &change.path) {
            files::remove_empty_folders(&self.folder, &change.path);
        }
        Ok(true)
    }

    fn restore(&self, change: &Change, old: &Path) -> io::Result<()> {
        let place = self.folder.join(&change.path);
        let was_file = old.symlink_metadata().is_ok_and(|it| !it.is_dir());
        if !was_file || !files::is_reached_without_links(&self.folder, &change.path) {
            return Ok(());
        }
        let _ = fs::remove_dir(&place);
        if place.symlink_metadata().is_ok() {
            return Ok(());
        }
        files::link_or_copy(old, &place)
    }

    /// `old` goes first and in one step, since a part of it would tell `undo` the wrong thing.
    fn clear(&self, places: &Places) -> Result<()> {
        let clear = || {
            files::if_there(fs::rename(
                places.work.join("old"),
                places.work.join("spent"),
            ))?;
            if self.has_lock(places) {
                fs::remove_file(&places.lock)?;
            }
            files::remove(&places.work)
        };
        clear().context(format_args!("cannot remove {}", places.work.display()))
    }
}

fn entries(git: &Git) -> Result<Vec<u8>> {
    git.call(["ls-files", "-sz"]).bytes()
}

fn check_out(git: &Git, trees: &Trees) -> Result<()> {
    // Linking a file changes its time, after which git no longer trusts it.
    git.refresh()?;
    let how = ["read-tree", "-m", "-u", "--no-recurse-submodules"];
    let words = [&SEE_EDITS[..], &how, &[&trees.from, &trees.to]].concat();
    git.call(words).run()
}

impl Git {
    /// Whether a file holds what a checkout of the change writes, or the first part of that.
    pub fn is_checked_out_or_begun(&self, file: &Path, change: &Change) -> bool {
        if !change.has_content() {
            return false;
        }
        let mut path = std::ffi::OsString::from("--path=");
        path.push(&*change.path);
        let raw = self.call(["cat-file", "blob", &change.new]);
        if let Ok(target) = fs::read_link(file) {
            return raw.bytes().is_ok_and(|blob| as_path(&blob) == target);
        }
        let filtered = self.call(["cat-file", "--filters"]).arg(path);
        let Ok(written) = fs::read(file) else {
            return false;
        };
        // A filter that only fails to smudge can still tell that the file is complete.
        let cleaned = self.call(["hash-object", "--"]).arg(file);
        let begins = |call: super::Call| {
            call.bytes()
                .is_ok_and(|all| files::is_cut_short(&written, &all))
        };
        begins(raw)
            || begins(filtered.arg(&change.new))
            || cleaned.text().is_ok_and(|id| id == change.new)
    }
}
