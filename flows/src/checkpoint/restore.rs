//! Carrying out a plan in the working tree.
//!
//! A file is replaced by rename, so it is whole at every moment and a hard link to it is never
//! written through. Just before, it is read once more, and stays if no checkpoint holds it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;

use bstr::ByteSlice;
use git2::Oid;
use rustix::fs::{self, AtFlags, FileType, Gid, Mode, OFlags, Uid};
use rustix::io::Errno;

use super::plan::{Change, Item};
use super::{attributes, disk};
use crate::bytes::Bytes;
use crate::store::Objects;

const OWNER_MAY_ALL: u32 = 0o700;

pub struct Restorer<'a> {
    root: &'a OwnedFd,
    objects: &'a Objects,
    /// The name under which each file is written before it is renamed.
    draft: Vec<u8>,
    /// The modes that folders get at the end, since one may forbid writing.
    folder_modes: BTreeMap<Bytes, u32>,
    failures: BTreeMap<Bytes, String>,
}

/// Applies the changes, and returns the paths that failed, each with its cause. One failure does
/// not stop the others.
pub fn restore(root: &OwnedFd, objects: &Objects, changes: &[Change]) -> BTreeMap<Bytes, String> {
    let mut restorer = Restorer {
        root,
        objects,
        draft: draft_name(std::process::id()).into(),
        folder_modes: BTreeMap::new(),
        failures: BTreeMap::new(),
    };
    // All removals come first: where case is not significant, `A` may have to make way for `a`.
    for change in changes.iter().rev() {
        restorer.attempt(&change.path, |restorer| restorer.clear(change));
    }
    for change in changes {
        restorer.attempt(&change.path, |restorer| restorer.put(change));
    }
    while let Some((path, mode)) = restorer.folder_modes.pop_last() {
        if let Err(cause) = restorer.set_folder_mode(&path, mode) {
            restorer.failures.entry(path).or_insert(cause.to_string());
        }
    }
    restorer.failures
}

pub fn draft_name(process: u32) -> String {
    format!(".belay-{process}.tmp")
}

impl Restorer<'_> {
    fn attempt(&mut self, path: &Bytes, step: impl FnOnce(&mut Self) -> io::Result<()>) {
        if !self.failures.contains_key(path)
            && let Err(cause) = step(self)
        {
            self.failures.insert(path.clone(), cause.to_string());
        }
    }

    /// Removes what a rename will not replace.
    fn clear(&mut self, change: &Change) -> io::Result<()> {
        let Some(from) = change.from.filter(|_| !is_replaced(change)) else {
            return Ok(());
        };
        let (folder, name) = self.writable_parent(&change.path)?;
        match from.blob() {
            Some(saved) => {
                expect_content(&folder, name, saved)?;
                fs::unlinkat(&folder, name, AtFlags::empty())?;
            }
            None => {
                fs::unlinkat(&folder, name, AtFlags::REMOVEDIR)?;
                self.folder_modes.remove(&change.path);
            }
        }
        Ok(())
    }

    fn put(&mut self, change: &Change) -> io::Result<()> {
        let Some(to) = change.to else { return Ok(()) };
        let replaced = change.from.filter(|_| is_replaced(change));
        let (folder, name) = self.writable_parent(&change.path)?;
        match (replaced, to) {
            (_, Item::Folder { mode }) => {
                if replaced.is_none() {
                    fs::mkdirat(&folder, name, disk::as_mode(OWNER_MAY_ALL))?;
                    inherit_owner(&folder, name, b".");
                }
                self.folder_modes.insert(change.path.clone(), mode);
                Ok(())
            }
            (Some(Item::File { id: old, .. }), Item::File { mode, id }) if old == id => Ok(
                fs::fchmod(disk::open_file(&folder, name)?, disk::as_mode(mode))?,
            ),
            _ => {
                let saved = replaced.and_then(Item::blob);
                self.write_draft(&folder, to, replaced.map(|item| (name, item)))?;
                let placed = self.place_draft(&folder, name, saved);
                placed.inspect_err(|_| self.discard_draft(&folder))
            }
        }
    }

    /// Writes `item` under the draft's name. It takes over the owner and the attributes of what it
    /// is to replace, which `old` gives by name and kind.
    fn write_draft(
        &self,
        folder: &OwnedFd,
        item: Item,
        old: Option<(&[u8], Item)>,
    ) -> io::Result<()> {
        let owner = old.map_or(&b"."[..], |(name, _)| name);
        match item {
            Item::File { mode, id } => {
                let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
                let private = Mode::RUSR | Mode::WUSR;
                let mut file = File::from(fs::openat(folder, &self.draft[..], flags, private)?);
                inherit_owner(folder, &self.draft, owner);
                let mut write = || {
                    self.objects.copy(id, &mut file)?;
                    if let Some((name, Item::File { .. })) = old
                        && let Ok(old) = disk::open_file(folder, name)
                    {
                        attributes::copy(&old, &file)?;
                    }
                    Ok(fs::fchmod(&file, disk::as_mode(mode))?)
                };
                write().inspect_err(|_| self.discard_draft(folder))
            }
            Item::Link { id } => {
                fs::symlinkat(self.objects.read(id)?.1, folder, &self.draft[..])?;
                inherit_owner(folder, &self.draft, owner);
                Ok(())
            }
            Item::Folder { .. } => unreachable!("a folder needs no draft"),
        }
    }

    /// Renames the draft to `name`, provided that `name` is absent or still holds the blob `saved`.
    fn place_draft(&self, folder: &OwnedFd, name: &[u8], saved: Option<Oid>) -> io::Result<()> {
        match (saved, fs::statat(folder, name, AtFlags::SYMLINK_NOFOLLOW)) {
            (_, Err(Errno::NOENT)) => {}
            (Some(saved), _) => expect_content(folder, name, saved)?,
            (None, _) => return Err(io::Error::other("something else has taken its name")),
        }
        Ok(fs::renameat(folder, &self.draft[..], folder, name)?)
    }

    fn discard_draft(&self, folder: &OwnedFd) {
        let _ = fs::unlinkat(folder, &self.draft[..], AtFlags::empty());
    }

    fn writable_parent<'p>(&mut self, path: &'p Bytes) -> io::Result<(OwnedFd, &'p [u8])> {
        let (folder, name) = disk::open_parent(self.root, path)?;
        let mode = disk::permissions(&fs::fstat(&folder)?);
        if mode & OWNER_MAY_ALL != OWNER_MAY_ALL
            && fs::fchmod(&folder, disk::as_mode(mode | OWNER_MAY_ALL)).is_ok()
        {
            let parent = Bytes(path[..path.rfind_byte(b'/').unwrap_or(0)].into());
            self.folder_modes.entry(parent).or_insert(mode);
        }
        Ok((folder, name))
    }

    fn set_folder_mode(&self, path: &Bytes, mode: u32) -> io::Result<()> {
        let (folder, _) = disk::open_parent(self.root, &path.join(b"."))?;
        Ok(fs::fchmod(folder, disk::as_mode(mode))?)
    }
}

/// Whether the old item stays until the new one is there: both are folders, or neither is.
fn is_replaced(change: &Change) -> bool {
    let both = change.from.zip(change.to);
    both.is_some_and(|(from, to)| from.blob().is_some() == to.blob().is_some())
}

fn expect_content(folder: &OwnedFd, name: &[u8], saved: Oid) -> io::Result<()> {
    let stat = fs::statat(folder, name, AtFlags::SYMLINK_NOFOLLOW)?;
    let id = match FileType::from_raw_mode(stat.st_mode) {
        FileType::Symlink => disk::capture_bytes(&disk::read_link(folder, name)?, None)?,
        FileType::RegularFile => disk::capture_file(&disk::open_file(folder, name)?, None)?,
        _ => return Err(ErrorKind::AlreadyExists.into()),
    };
    if id != saved {
        return Err(io::Error::other("it changed during the rollback"));
    }
    Ok(())
}

/// Gives `name` the owner of `from`: the file that it replaces, or `.` for a new one. Otherwise a
/// rollback by root, as in a container, would leave files that their owner cannot edit.
fn inherit_owner(folder: &OwnedFd, name: &[u8], from: &[u8]) {
    if let Ok(stat) = fs::statat(folder, from, AtFlags::SYMLINK_NOFOLLOW)
        && (from != b"." || rustix::process::geteuid().is_root())
    {
        let (user, group) = (Uid::from_raw(stat.st_uid), Gid::from_raw(stat.st_gid));
        let _ = fs::chownat(
            folder,
            name,
            Some(user),
            Some(group),
            AtFlags::SYMLINK_NOFOLLOW,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Kind, object_id};

    #[test]
    fn bytes_written_since_the_last_checkpoint_are_not_given_up() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a"), "typed just now").unwrap();
        let folder = disk::open_root(folder.path()).unwrap();
        let holds =
            |text: &str| expect_content(&folder, b"a", object_id(Kind::Blob, text.as_bytes()));
        assert!(holds("typed just now").is_ok());
        assert!(holds("typed earlier.").is_err());
    }
}
