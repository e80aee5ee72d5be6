//! Walking a working tree in parallel, and naming or storing what it holds.

use std::io::{self, ErrorKind};

use std::sync::{Mutex, PoisonError};

use git2::Oid;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};
use rustix::fs::{AtFlags, FileType, statat};

use super::cache::{Name, Record, Verdict};
use super::coverage::{Common, Coverage};
use super::ignore::Source;
use super::listing::Listing;
use super::manifest::Manifest;
use super::selection::RestoreOverlap;
use super::snapshot::{Entry, Folder, LeftOut, Node};
use super::{Checkpoints, disk};
use crate::bytes::Bytes;
use crate::error::{Context, Error, Result};
use crate::store::{Batch, Kind, TreeEntry, object_id};
use crate::tree::GitDirs;

/// The limit on scanning threads. Any more would only wait for the file system.
const MOST_THREADS: usize = 8;
/// Each thread's stack size: enough to recurse into the deepest folder that a path can name.
const STACK: usize = 16 << 20;

/// The working tree as it is now.
pub struct Scanned {
    pub root: Folder,
    pub tree: Oid,
    pub manifest: Manifest,
    /// The root's record for the stat cache.
    pub record: Vec<u8>,
}

struct Scanner<'a> {
    checkpoints: &'a Checkpoints<'a>,
    batch: Option<&'a Batch>,
    common: Common,
    /// belay's home and git's folders, where they lie in the tree.
    reserved: Vec<Bytes>,
    sources: Mutex<Vec<Source>>,
}

/// A folder being scanned.
struct Place<'a> {
    listing: Listing,
    path: Bytes,
    coverage: Coverage,
    known: Option<Record<'a>>,
    overlap: RestoreOverlap<'a>,
}

/// What the stat cache is to remember of an entry.
enum Detail {
    Nothing,
    File([u8; 28]),
    Folder(Vec<u8>),
}

impl Checkpoints<'_> {
    /// Reads the working tree, and stores its content in `batch` if there is one. `cache` is the
    /// root's record from the stat cache, or empty to read every file.
    pub(super) fn scan(
        &self,
        batch: Option<&Batch>,
        cache: &[u8],
        overlap: RestoreOverlap,
    ) -> Result<Scanned> {
        let root = &self.tree.root;
        let git = self
            .tree
            .git
            .iter()
            .flat_map(|git| [&*git.own, &git.common]);
        let reserved = git.chain([self.home.path()]);
        let scanner = Scanner {
            checkpoints: self,
            batch,
            common: Common::new(root, self.settings),
            reserved: reserved
                .filter_map(|path| path.strip_prefix(root).ok())
                .map(Bytes::of)
                .filter(|path| !path.starts_with(b".git/") && **path != *b".git")
                .collect(),
            sources: Mutex::default(),
        };
        let listing = disk::open_root(root).and_then(Listing::read);
        let place = Place {
            listing: listing.context(format_args!("cannot read {}", root.display()))?,
            path: Bytes::default(),
            coverage: Coverage::default(),
            known: Record::decode(cache),
            overlap,
        };

        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new()
            .num_threads(cores.min(MOST_THREADS))
            .stack_size(STACK);
        // The threads end here, so none is left to take a signal that is meant for a command.
        let scanned = pool.build_scoped(ThreadBuilder::run, |pool| {
            pool.install(|| scanner.folder(place))
        });
        let (root, tree, record) = scanned.context("cannot start a thread")??;
        let sources = scanner.sources.into_inner();
        Ok(Scanned {
            manifest: Manifest::describe(&root, sources.unwrap_or_else(PoisonError::into_inner)),
            root,
            tree,
            record,
        })
    }
}

impl Scanner<'_> {
    /// Returns the folder, its git tree and its record.
    fn folder(&self, mut place: Place) -> Result<(Folder, Oid, Vec<u8>)> {
        self.read_rules(&mut place);
        let names = place.listing.names.par_iter();
        let found = names.map(|(name, is_folder)| self.entry(&place, name, *is_folder));
        let (found, names): (Vec<_>, _) = (found.collect(), place.listing.names);

        let mut entries = Vec::with_capacity(names.len());
        let mut notes = Vec::with_capacity(names.len());
        for ((name, is_folder), found) in names.into_iter().zip(found) {
            if let Some((node, verdict, detail)) = found? {
                entries.push(Entry { name, node });
                notes.push((verdict, is_folder, detail));
            }
        }
        let folder = Folder { entries };
        let bytes = TreeEntry::encode(folder.tree_entries());
        let tree = object_id(Kind::Tree, &bytes);
        // A tree that the cache knows is already stored. The empty tree is the exception: the cache
        // also records it for folders that were left out.
        let stored = !bytes.is_empty() && place.known.as_ref().is_some_and(|old| old.tree == tree);
        if let Some(batch) = self.batch.filter(|_| !stored) {
            let added = batch.add(tree, Kind::Tree, &bytes);
            added.map_err(|cause| self.cannot_save(&place.path, cause))?;
        }

        let names = folder.entries.iter().zip(&notes);
        let names = names.map(|(entry, (verdict, is_folder, detail))| Name {
            name: &entry.name,
            verdict: *verdict,
            is_folder: *is_folder,
            detail: match detail {
                Detail::Nothing => &[],
                Detail::File(detail) => detail,
                Detail::Folder(record) => record,
            },
        });
        let names: Vec<_> = names.collect();
        let basis = place.coverage.basis_of(&names);
        let record = Record { basis, tree, names }.encode();
        Ok((folder, tree, record))
    }

    fn read_rules(&self, place: &mut Place) {
        let Place {
            listing,
            path,
            coverage,
            ..
        } = place;
        let read = |name| disk::read_file(listing.handle().ok()?, name).ok();
        let gitignore = listing.has(b".gitignore").then(|| read(b".gitignore"));
        let top = || GitDirs::of(&self.checkpoints.tree.root.join(path.as_path()));
        let git = listing.has(b".git").then(top).flatten();
        if let Some(source) = coverage.enter(path, gitignore.flatten(), git.as_ref(), &self.common)
        {
            let sources = self.sources.lock();
            sources.unwrap_or_else(PoisonError::into_inner).push(source);
        }
    }

    /// Captures one entry of a folder. `None` if it has gone since the folder was listed.
    fn entry(
        &self,
        place: &Place,
        name: &[u8],
        is_folder: bool,
    ) -> Result<Option<(Node, Verdict, Detail)>> {
        let record = place.known.as_ref();
        let known = record.and_then(|record| record.get(name));
        let known = known.filter(|known| known.is_folder == is_folder);
        let is_reserved = |path: &Bytes| path.ends_with(name) && *path == place.path.join(name);
        let reserved = name == b".git" || self.reserved.iter().any(is_reserved);
        let verdict = match known.zip(record) {
            _ if name == b".git" => Verdict::Covered,
            Some((known, record)) if place.coverage.upholds(known.verdict, record.basis) => {
                known.verdict
            }
            _ => place.coverage.judge(&place.path, name, is_folder),
        };
        let overlap = place.overlap.at(&place.path, name);
        let left_out = |why| (Node::LeftOut(why), Detail::Nothing);
        let captured = if reserved {
            Ok(left_out(LeftOut::Reserved))
        } else if verdict == Verdict::Ignored && matches!(overlap, RestoreOverlap::None) {
            Ok(left_out(LeftOut::Ignored))
        } else if is_folder {
            match place.listing.subfolder(name) {
                Ok(listing) => {
                    let below = Place {
                        listing,
                        path: place.path.join(name),
                        coverage: place.coverage.below(verdict),
                        known: known.and_then(|known| Record::decode(known.detail)),
                        overlap,
                    };
                    Ok(self.subfolder(below)?)
                }
                Err(error) => Err(error),
            }
        } else {
            self.leaf(&place.listing, name, known)
        };
        let (node, detail) = match captured {
            Ok(captured) => captured,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                left_out(LeftOut::Unreadable)
            }
            Err(error) => return Err(self.cannot_save(&place.path.join(name), error)),
        };
        Ok(Some((node, verdict, detail)))
    }

    fn subfolder(&self, place: Place) -> Result<(Node, Detail)> {
        let mode = place.listing.mode;
        let in_the_way = !matches!(place.overlap, RestoreOverlap::None);
        let (folder, tree, record) = self.folder(place)?;
        let is_held =
            |entry: &Entry| !matches!(entry.node, Node::LeftOut(_) | Node::Folder { id: None, .. });
        let held = in_the_way || folder.entries.is_empty() || folder.entries.iter().any(is_held);
        let id = held.then_some(tree);
        Ok((Node::Folder { mode, id, folder }, Detail::Folder(record)))
    }

    fn leaf(
        &self,
        listing: &Listing,
        name: &[u8],
        known: Option<&Name>,
    ) -> io::Result<(Node, Detail)> {
        let folder = listing.handle()?;
        let stat = statat(folder, name, AtFlags::SYMLINK_NOFOLLOW)?;
        let stamp = self.common.stamper.stamp(&stat);
        let kind = FileType::from_raw_mode(stat.st_mode);
        // A failure to write the store must not pass for a file that is gone or unreadable.
        let id = match (known.and_then(|known| known.id_if(stamp)), kind) {
            (Some(id), _) => id,
            (None, FileType::RegularFile) => {
                let file = disk::open_file(folder, name)?;
                disk::capture_file(&file, self.batch).map_err(io::Error::other)?
            }
            (None, FileType::Symlink) => {
                let target = disk::read_link(folder, name)?;
                disk::capture_bytes(&target, self.batch).map_err(io::Error::other)?
            }
            (None, FileType::Directory) => {
                return Err(io::Error::other("it has just become a folder"));
            }
            (None, _) => return Ok((Node::LeftOut(LeftOut::Special), Detail::Nothing)),
        };
        let node = match kind {
            FileType::Symlink => Node::Link { id },
            _ => Node::File {
                mode: disk::permissions(&stat),
                id,
            },
        };
        Ok((node, Detail::File(Name::file_detail(stamp, id))))
    }

    fn cannot_save(&self, path: &Bytes, cause: io::Error) -> Error {
        let path = Bytes::of(&self.checkpoints.tree.root).join(path);
        let home = self.checkpoints.home.path().display();
        Error::failed(format!(
            "cannot save {path} in {home}: {cause}\nPut that right, or add it to .gitignore."
        ))
    }
}
