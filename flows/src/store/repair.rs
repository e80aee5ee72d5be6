//! Creating the store, and putting it right after a crash or a careless hand.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use git2::{Oid, Repository};

use super::pack::Pack;
use super::{CACHES, Checkpoint, Commit, Git, HISTORIES, History, Objects, PACKS, SCRATCH, Store};
use super::{install, list, name_of, remove, scratch_file};
use crate::clock;
use crate::home::create_folder;
use crate::terminal::note;

const FOLDERS: [&str; 5] = [PACKS, "refs/belay", SCRATCH, HISTORIES, CACHES];
const FILES: [(&str, &str); 2] = [("HEAD", "ref: refs/heads/main\n"), ("config", CONFIG)];

/// Git must start no maintenance of its own here. A project may hold anything under names that
/// git reserves, and that is no fault in the store.
const CONFIG: &str = "\
[core]
\trepositoryformatversion = 0
\tbare = true
\tcommitGraph = false
[gc]
\tauto = 0
\twriteCommitGraph = false
[fsck]
\thasDotgit = ignore
\tgitmodulesBlob = ignore
\tgitmodulesLarge = ignore
\tgitmodulesMissing = ignore
\tgitmodulesName = ignore
\tgitmodulesPath = ignore
\tgitmodulesSymlink = ignore
\tgitmodulesUpdate = ignore
\tgitmodulesUrl = ignore
";

impl Store {
    pub(super) fn lay_out(&self) -> io::Result<()> {
        let mut parts = FOLDERS.into_iter().chain(FILES.map(|(name, _)| name));
        if parts.all(|part| self.path.join(part).exists()) {
            return Ok(());
        }
        if !self.path.exists() {
            let unfinished = self.path.with_extension("new");
            remove(&unfinished)?;
            add_parts(&unfinished)?;
            fs::rename(unfinished, &self.path)?;
            return self.save_size_bound(self.size(), clock::now());
        }
        let has = |part| self.path.join(part).exists();
        if !has("belay") && !has("refs/belay") && !list(&self.path)?.is_empty() {
            return Err(io::Error::other(
                "belay did not make it, and leaves it alone",
            ));
        }
        add_parts(&self.path)?;
        self.void_size_bound()?;
        self.histories().map(drop)
    }

    /// Every tree that has checkpoints, its refs and its file brought into agreement.
    pub fn histories(&self) -> io::Result<Vec<History>> {
        let (repository, objects) = (self.repository()?, self.objects()?);
        let mut trees = BTreeSet::new();
        for folder in [HISTORIES, CACHES, "refs/belay"] {
            let paths = list(&self.path.join(folder))?;
            trees.extend(paths.iter().map(|path| name_of(path).to_owned()));
        }
        trees.retain(|tree| tree.len() == 16 && hex::decode(tree).is_ok());
        let mut histories = Vec::new();
        for tree in trees {
            let history = self.reconciled_history(&tree, &repository, &objects)?;
            if history.checkpoints.is_empty() {
                self.save(&history)?;
            } else {
                histories.push(history);
            }
        }
        Ok(histories)
    }

    /// Merges a tree's refs with its JSON file, and drops the checkpoints whose commit is gone.
    pub(super) fn reconciled_history(
        &self,
        tree: &str,
        repository: &Repository,
        objects: &Objects,
    ) -> io::Result<History> {
        let recorded = self.recorded_history(tree)?;
        let recorded = recorded.unwrap_or_else(|| History::new(tree));
        let mut history = recorded.clone();
        let refs = repository.references_glob(&format!("refs/belay/{tree}/*"));
        let refs: Vec<_> = refs.io()?.flatten().collect();
        let referenced: BTreeSet<_> = refs.iter().filter_map(|found| found.target()).collect();
        let listed = recorded.checkpoints.iter().map(|one| one.id);
        let recovered = self.recover(objects, listed.chain(referenced.iter().copied()))?;
        let objects = recovered.as_ref().unwrap_or(objects);
        for found in refs {
            let Some(id) = found.target() else { continue };
            if history.checkpoints.iter().any(|known| known.id == id) {
                continue;
            }
            if !objects.holds(id) {
                self.remove_ref(&String::from_utf8_lossy(found.name_bytes()))?;
            } else if let Ok(commit) = Commit::read(objects, id) {
                history.checkpoints.push(Checkpoint::new(id, &commit));
                history.root = commit.root;
            }
        }
        history.checkpoints.sort_by_key(|one| one.serial);
        if history != recorded {
            self.save(&history)?;
        }
        self.drop_lost(&mut history, |one| !objects.holds(one.id))?;
        for checkpoint in &history.checkpoints {
            if !referenced.contains(&checkpoint.id) {
                self.write_ref(&history, checkpoint)?;
            }
        }
        Ok(history)
    }

    /// Dropping a checkpoint is for good, so a commit that seems lost gets a second look: it may
    /// be in a pack that lacks only its index, or in a file that `sudo` has left closed to us.
    /// `None` if none of them seems lost.
    fn recover(
        &self,
        objects: &Objects,
        commits: impl Iterator<Item = Oid>,
    ) -> io::Result<Option<Objects>> {
        let missing: Vec<_> = commits.filter(|id| !objects.holds(*id)).collect();
        if missing.is_empty() {
            return Ok(None);
        }
        for id in missing {
            objects.ensure_in_reach(id)?;
        }
        self.rebuild_pack_indexes(false)?;
        self.objects().map(Some)
    }

    /// Drops checkpoints that can no longer be restored, and says so.
    pub fn drop_lost(
        &self,
        history: &mut History,
        is_lost: impl Fn(&Checkpoint) -> bool,
    ) -> io::Result<usize> {
        let root = history.root.clone();
        self.drop_checkpoints(history, |checkpoint| {
            let lost = is_lost(checkpoint);
            if lost {
                let id = checkpoint.short_id();
                note!("warning: dropped checkpoint {id} of {root}, which the store had lost");
            }
            lost
        })
    }

    /// Removes what a killed belay or git left half written.
    pub(super) fn remove_leftovers(&self) -> io::Result<()> {
        for file in list(&self.path.join(SCRATCH))? {
            remove(&file)?;
        }
        for file in walkdir::WalkDir::new(self.path.join("objects")) {
            let file = file?;
            let (path, name) = (file.path(), name_of(file.path()));
            let leftover = name.starts_with("tmp_")
                || name.starts_with(".tmp-")
                || name.ends_with(".idx") && !path.with_extension("pack").exists()
                || file.metadata().is_ok_and(|file| file.len() == 0);
            if leftover && file.file_type().is_file() {
                remove(path)?;
            }
        }
        Ok(())
    }

    /// Rebuilds each missing or damaged index from its pack. A pack that cannot be indexed is
    /// removed if `discard` is set, and is otherwise an error.
    pub(super) fn rebuild_pack_indexes(&self, discard: bool) -> io::Result<()> {
        for path in Pack::paths(&self.path)? {
            let Err(fault) = Pack::open(path.clone()) else {
                continue;
            };
            let is_damaged = fault.kind() == io::ErrorKind::InvalidData;
            match self.rebuild_index(&path) {
                Ok(()) => {}
                // The fault is not the pack's: the disk may be full.
                Err(cause) if is_damaged && Pack::is_sound(&path)? => return Err(cause),
                Err(_) if is_damaged && discard => Pack::remove(&path)?,
                Err(_) => return Err(fault),
            }
        }
        Ok(())
    }

    fn rebuild_index(&self, pack: &Path) -> io::Result<()> {
        let folder = tempfile::tempdir_in(self.path.join(SCRATCH))?;
        let mut indexer = git2::Indexer::new(None, folder.path(), 0o600, false).io()?;
        io::copy(&mut File::open(pack)?, &mut indexer)?;
        let index = format!("pack-{}.idx", indexer.commit().io()?);
        fs::rename(folder.path().join(index), pack.with_extension("idx"))
    }
}

/// Makes the folders that are missing, and writes the files afresh.
pub(super) fn add_parts(store: &Path) -> io::Result<()> {
    for folder in FOLDERS {
        create_folder(&store.join(folder))?;
    }
    for (name, text) in FILES {
        let mut file = scratch_file(store)?;
        file.write_all(text.as_bytes())?;
        install(file, &store.join(name))?;
    }
    Ok(())
}
