//! Adding objects from many threads: a few as loose files, many as one pack.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use git2::Oid;

use super::objects::{Kind, LARGE, Objects, blob_id, copy_hashing, header};
use super::pack::{self, PackWriter};
use super::{Store, install, scratch_file};

/// A batch of more objects than this becomes a pack, which costs two files and a flush to disk.
const MOST_LOOSE: usize = 64;
/// Smaller objects are not compressed, since a file takes one disk block in any case.
const BLOCK: u64 = 4000;

pub struct Batch {
    objects: Objects,
    state: Mutex<State>,
    growth: AtomicU64,
}

#[derive(Default)]
struct State {
    added: HashSet<Oid>,
    waiting: Vec<(Oid, Kind, Vec<u8>)>,
    pack: Option<PackWriter>,
}

impl Batch {
    pub fn new(objects: Objects) -> Self {
        Self {
            objects,
            state: Mutex::default(),
            growth: AtomicU64::new(0),
        }
    }

    /// Adds an object unless the store has it. It may not be readable until `finish`.
    pub fn add(&self, id: Oid, kind: Kind, bytes: &[u8]) -> io::Result<()> {
        if self.objects.holds(id) {
            return Ok(());
        }
        if bytes.len() as u64 >= LARGE {
            return self.write_whole(kind, bytes);
        }
        let mut state = self.state();
        if !state.added.insert(id) {
            return Ok(());
        }
        if state.pack.is_none() && state.waiting.len() < MOST_LOOSE {
            state.waiting.push((id, kind, bytes.into()));
            return Ok(());
        }
        if state.pack.is_none() {
            state.pack = Some(PackWriter::new(&self.objects.store)?);
        }
        drop(state);
        let entry = pack::encode(kind, bytes)?;
        let mut state = self.state();
        let pack = state.pack.as_mut().expect("the pack was opened above");
        pack.append(id, &entry)
    }

    /// Adds the first `size` bytes of a file without holding them in memory.
    pub fn add_large(&self, file: &File, size: u64) -> io::Result<Oid> {
        let id = blob_id(size, file)?;
        if self.objects.holds(id) {
            return Ok(id);
        }
        self.overwrite(file, size)
    }

    /// Stores a file's content even if the store claims to have it, which heals a damaged copy.
    pub fn overwrite(&self, mut file: &File, size: u64) -> io::Result<Oid> {
        let mut sample = vec![0; size.min(LARGE / 4) as usize];
        let middle = (size - sample.len() as u64) / 2;
        file.read_exact_at(&mut sample, middle)?;
        file.rewind()?;
        self.write_loose(Kind::Blob, size, level_for(&sample)?, file)
    }

    /// Writes what is still waiting, so that every added object can be read.
    pub fn finish(self, store: &Store) -> io::Result<()> {
        let State { waiting, pack, .. } = std::mem::take(&mut *self.state());
        if let Some(mut pack) = pack {
            for (id, kind, bytes) in waiting {
                pack.append(id, &pack::encode(kind, &bytes)?)?;
            }
            store.grow(pack.finish()?.1);
            store.merge_packs()?;
        } else {
            for (_, kind, bytes) in waiting {
                self.write_whole(kind, &bytes)?;
            }
        }
        store.grow(self.growth.into_inner());
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_whole(&self, kind: Kind, bytes: &[u8]) -> io::Result<()> {
        let size = bytes.len() as u64;
        // A tree is mostly hashes, which do not compress.
        let compress = size >= BLOCK && kind != Kind::Tree;
        let level = if compress {
            pack::LEVEL
        } else {
            Compression::none()
        };
        self.write_loose(kind, size, level, bytes).map(drop)
    }

    /// Writes a loose object. Its id is computed from the bytes as they are written, so a file that
    /// changes meanwhile cannot put an object under the wrong id.
    fn write_loose(
        &self,
        kind: Kind,
        size: u64,
        level: Compression,
        content: impl Read,
    ) -> io::Result<Oid> {
        let file = scratch_file(&self.objects.store)?;
        let mut out = ZlibEncoder::new(BufWriter::new(file.as_file()), level);
        out.write_all(header(kind, size).as_bytes())?;
        let id = copy_hashing(kind, size, content, &mut out)?;
        out.finish()?.flush()?;
        let growth = install(file, &self.objects.loose_path(id))?;
        self.growth.fetch_add(growth, Ordering::Relaxed);
        Ok(id)
    }
}

/// Chooses a compression level from a sample. Media and archives get none, since compressing them
/// again would be most of the cost of storing them.
fn level_for(sample: &[u8]) -> io::Result<Compression> {
    let shrinks = pack::encode(Kind::Blob, sample)?.len() < sample.len() * 19 / 20;
    Ok(if shrinks {
        pack::LEVEL
    } else {
        Compression::none()
    })
}
