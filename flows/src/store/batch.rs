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
use tempfile::NamedTempFile;

use super::objects::{Kind, LARGE, Objects, blob_id, copy_hashing, header};
use super::pack::{self, PackWriter};
use super::{Store, install, scratch_file};

/// A pack costs two files and a flush to disk, which is worth it from here on.
const MOST_LOOSE: usize = 64;
/// Compressing cannot make a file take less than one block.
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
            return self.write_whole(id, kind, bytes);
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
        match self.objects.holds(id) {
            true => Ok(id),
            false => self.overwrite(file, size),
        }
    }

    /// Stores a file's content even if the store claims to have it, which heals a damaged copy.
    pub fn overwrite(&self, mut file: &File, size: u64) -> io::Result<Oid> {
        let mut sample = vec![0; size.min(LARGE / 4) as usize];
        let middle = (size - sample.len() as u64) / 2;
        file.read_exact_at(&mut sample, middle)?;
        file.rewind()?;
        self.write_loose(Kind::Blob, size, level_for(&sample)?, file)
    }

    /// Makes everything readable.
    pub fn finish(self, store: &Store) -> io::Result<()> {
        let State { waiting, pack, .. } = std::mem::take(&mut *self.state());
        if let Some(mut pack) = pack {
            for (id, kind, bytes) in waiting {
                pack.append(id, &pack::encode(kind, &bytes)?)?;
            }
            store.grow(pack.finish()?.1);
            store.merge_packs()?;
        } else {
            for (id, kind, bytes) in waiting {
                self.write_whole(id, kind, &bytes)?;
            }
        }
        store.grow(self.growth.into_inner());
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_whole(&self, id: Oid, kind: Kind, bytes: &[u8]) -> io::Result<()> {
        let size = bytes.len() as u64;
        // A tree is mostly hashes.
        if size >= BLOCK && kind != Kind::Tree {
            return self.write_loose(kind, size, pack::LEVEL, bytes).map(drop);
        }
        let mut file = scratch_file(&self.objects.store)?;
        file.write_all(&uncompressed(
            &[header(kind, size).as_bytes(), bytes].concat(),
        ))?;
        self.install(file, id)
    }

    fn install(&self, file: NamedTempFile, id: Oid) -> io::Result<()> {
        let growth = install(file, &self.objects.loose_path(id))?;
        self.growth.fetch_add(growth, Ordering::Relaxed);
        Ok(())
    }

    /// The name comes from the bytes that were written, so a file that changes meanwhile cannot
    /// put an object under the wrong one.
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
        self.install(file, id).map(|()| id)
    }
}

/// A zlib stream of stored blocks. Setting up an encoder costs more than writing a small object.
fn uncompressed(bytes: &[u8]) -> Vec<u8> {
    let mut stream = vec![0x78, 0x01];
    let mut blocks = bytes.chunks(u16::MAX.into());
    while let Some(block) = blocks.next() {
        let (is_last, length) = (blocks.len() == 0, block.len() as u16);
        stream.push(is_last.into());
        stream.extend(length.to_le_bytes());
        stream.extend((!length).to_le_bytes());
        stream.extend_from_slice(block);
    }
    stream.extend(zlib_rs::adler32::adler32(1, bytes).to_be_bytes());
    stream
}

/// Media and archives are compressed already, and trying again is most of their cost.
fn level_for(sample: &[u8]) -> io::Result<Compression> {
    let shrinks = pack::encode(Kind::Blob, sample)?.len() < sample.len() * 19 / 20;
    Ok(match shrinks {
        true => pack::LEVEL,
        false => Compression::none(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zlib_reads_an_uncompressed_stream_of_any_length() {
        for length in [1, 65_535, 65_536, 200_000] {
            let bytes: Vec<_> = (0..length).map(|place| (place % 251) as u8).collect();
            let (stream, mut read) = (uncompressed(&bytes), Vec::new());
            flate2::read::ZlibDecoder::new(&stream[..])
                .read_to_end(&mut read)
                .unwrap();
            assert!(read == bytes);
        }
    }
}
