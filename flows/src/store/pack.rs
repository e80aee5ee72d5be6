//! Git's pack and pack index formats, both version 2.
//!
//! belay's packs hold no deltas, so an entry moves from one to another as a plain copy.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use flate2::{Compress, Compression, Crc, FlushCompress, Status};
use git2::Oid;
use sha1::{Digest, Sha1};
use tempfile::NamedTempFile;

use super::objects::Kind;
use super::{PACKS, damaged, install, list, open_named, remove, scratch_file};
use crate::durable::sync;

/// The fastest level that stores incompressible bytes as they are.
pub const LEVEL: Compression = Compression::new(2);

const PACK_HEADER: &[u8] = b"PACK\0\0\0\x02\0\0\0\0";
const INDEX_HEADER: &[u8] = b"\xfftOc\0\0\0\x02";
const CHECKSUM: u64 = 20;
/// Marks an index's offset as a position in its table of 64-bit offsets.
const WIDE: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub struct Entry {
    pub id: Oid,
    offset: u64,
    length: u64,
    crc: u32,
}

impl Entry {
    /// What the object takes in the pack and in its index.
    pub fn size(&self) -> u64 {
        self.length + 28
    }

    /// The entry as another pack can hold it, unless it is damaged or is a delta by `git gc`.
    pub fn copy_from(&self, pack: &File) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = vec![0; self.length as usize];
        pack.read_exact_at(&mut bytes, self.offset)?;
        let whole = bytes.first().is_some_and(|first| (first >> 4) & 7 <= 4);
        Ok((whole && crc(&bytes) == self.crc).then_some(bytes))
    }
}

pub fn crc(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// An object as a pack holds it.
pub fn encode(kind: Kind, bytes: &[u8]) -> io::Result<Vec<u8>> {
    thread_local!(static DEFLATE: RefCell<Compress> = RefCell::new(Compress::new(LEVEL, true)));
    let mut entry = Vec::with_capacity(bytes.len() + bytes.len() / 8 + 128);
    let mut byte = (kind.raw() as u8) << 4 | (bytes.len() & 15) as u8;
    let mut rest = bytes.len() >> 4;
    while rest > 0 {
        entry.push(byte | 128);
        (byte, rest) = ((rest & 127) as u8, rest >> 7);
    }
    entry.push(byte);
    let status = DEFLATE.with_borrow_mut(|deflate| {
        deflate.reset();
        deflate.compress_vec(bytes, &mut entry, FlushCompress::Finish)
    })?;
    match status {
        Status::StreamEnd => Ok(entry),
        _ => Err(io::Error::other("an object outgrew its buffer")),
    }
}

pub struct PackWriter {
    store: PathBuf,
    out: BufWriter<NamedTempFile>,
    entries: Vec<Entry>,
    length: u64,
}

impl PackWriter {
    pub fn new(store: &Path) -> io::Result<Self> {
        let mut out = BufWriter::with_capacity(256 << 10, scratch_file(store)?);
        out.write_all(PACK_HEADER)?;
        Ok(Self {
            store: store.to_owned(),
            out,
            entries: Vec::new(),
            length: PACK_HEADER.len() as u64,
        })
    }

    pub fn append(&mut self, id: Oid, entry: &[u8]) -> io::Result<()> {
        self.out.write_all(entry)?;
        self.entries.push(Entry {
            id,
            offset: self.length,
            length: entry.len() as u64,
            crc: crc(entry),
        });
        self.length += entry.len() as u64;
        Ok(())
    }

    /// Puts the pack safely on disk, and returns its path and a bound on the store's growth.
    pub fn finish(self) -> io::Result<(PathBuf, u64)> {
        let mut pack = self.out.into_inner()?;
        let count = self.entries.len() as u32;
        pack.as_file().write_all_at(&count.to_be_bytes(), 8)?;
        pack.rewind()?;
        let mut checksum = Sha1::new();
        io::copy(
            &mut io::BufReader::with_capacity(256 << 10, &pack),
            &mut checksum,
        )?;
        let checksum = checksum.finalize();
        pack.write_all(&checksum)?;

        let mut index = scratch_file(&self.store)?;
        index.write_all(&encode_index(self.entries, &checksum))?;
        pack.as_file().sync_data()?;
        index.as_file().sync_data()?;

        // Git passes over an index with no pack, so the pack's arrival is the one step that counts.
        let folder = self.store.join(PACKS);
        let path = folder.join(format!("pack-{}.pack", hex::encode(checksum)));
        let growth = install(index, &path.with_extension("idx"))? + install(pack, &path)?;
        sync(&folder)?;
        Ok((path, growth))
    }
}

fn encode_index(mut entries: Vec<Entry>, pack_checksum: &[u8]) -> Vec<u8> {
    entries.sort_unstable_by(|a, b| a.id.as_bytes().cmp(b.id.as_bytes()));
    let mut index = INDEX_HEADER.to_vec();
    for first in 0..=u8::MAX {
        let up_to = entries.partition_point(|entry| entry.id.as_bytes()[0] <= first);
        index.extend((up_to as u32).to_be_bytes());
    }
    for entry in &entries {
        index.extend_from_slice(entry.id.as_bytes());
    }
    index.extend(entries.iter().flat_map(|entry| entry.crc.to_be_bytes()));
    let mut wide = Vec::new();
    for entry in &entries {
        if entry.offset < WIDE.into() {
            index.extend((entry.offset as u32).to_be_bytes());
        } else {
            index.extend((WIDE | (wide.len() / 8) as u32).to_be_bytes());
            wide.extend(entry.offset.to_be_bytes());
        }
    }
    index.extend(wide);
    index.extend(pack_checksum);
    index.extend(Sha1::digest(&index));
    index
}

/// The entries in the order of the pack, whose last one ends at `end`.
fn decode_index(index: &[u8], end: u64) -> Option<Vec<Entry>> {
    let (content, checksum) = index.split_last_chunk::<20>()?;
    let mut rest = content.strip_prefix(INDEX_HEADER)?;
    (Sha1::digest(content)[..] == checksum[..]).then_some(())?;
    let count = u32::from_be_bytes(*rest.split_off(..1024)?.last_chunk()?) as usize;
    let ids = rest.split_off(..count * 20)?.chunks(20);
    let crcs = rest.split_off(..count * 4)?.as_chunks().0;
    let offsets = rest.split_off(..count * 4)?.as_chunks().0;
    let wide = rest.as_chunks().0;

    let mut entries = Vec::with_capacity(count);
    for ((id, crc), offset) in ids.zip(crcs).zip(offsets) {
        entries.push(Entry {
            id: Oid::from_bytes(id).ok()?,
            offset: match u32::from_be_bytes(*offset) {
                offset @ ..WIDE => offset.into(),
                place => u64::from_be_bytes(*wide.get((place - WIDE) as usize)?),
            },
            length: 0,
            crc: u32::from_be_bytes(*crc),
        });
    }
    entries.sort_unstable_by_key(|entry| entry.offset);
    let mut next = end;
    for entry in entries.iter_mut().rev() {
        entry.length = next.checked_sub(entry.offset)?;
        next = entry.offset;
    }
    Some(entries)
}

pub struct Pack {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
}

impl Pack {
    pub fn paths(store: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths = list(&store.join(PACKS))?;
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "pack"));
        paths.sort();
        Ok(paths)
    }

    pub fn open(path: PathBuf) -> io::Result<Self> {
        let size = open_named(&path)?.metadata()?.len();
        let mut index = Vec::new();
        match open_named(&path.with_extension("idx")) {
            // That is damage like any other, and an empty index is found to be so below.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            opened => _ = opened?.read_to_end(&mut index)?,
        }
        let entries = decode_index(&index, size.saturating_sub(CHECKSUM));
        let entries =
            entries.ok_or_else(|| damaged(format_args!("{} is damaged", path.display())))?;
        Ok(Self { path, entries })
    }

    /// Whether the pack's bytes, whatever has become of its index, match its checksum.
    pub fn is_sound(path: &Path) -> io::Result<bool> {
        let mut pack = open_named(path)?;
        let end = pack.metadata()?.len().saturating_sub(CHECKSUM);
        let (mut found, mut recorded) = (Sha1::new(), Vec::new());
        io::copy(&mut (&pack).take(end), &mut found)?;
        pack.read_to_end(&mut recorded)?;
        Ok(found.finalize()[..] == recorded)
    }

    /// Removes a pack, its index, and whatever `git gc` has put beside them.
    pub fn remove(path: &Path) -> io::Result<()> {
        let endings = ["pack", "idx", "rev", "bitmap", "mtimes"];
        (endings.iter()).try_for_each(|ending| remove(&path.with_extension(ending)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::object_id;

    #[test]
    fn an_index_holds_offsets_past_two_gibibytes() {
        let offsets = [12, (1 << 31) - 1, 1 << 31, 5 << 32];
        let entries = offsets.map(|offset: u64| Entry {
            id: object_id(Kind::Blob, &offset.to_be_bytes()),
            offset,
            length: 0,
            crc: offset as u32,
        });
        let mut index = encode_index(entries.into(), &[0; 20]);
        let read = decode_index(&index, 6 << 32).unwrap();
        let found = |entry: &Entry| (entry.id, entry.offset, entry.crc);
        assert!(read.iter().map(found).eq(entries.iter().map(found)));
        assert_eq!(read[3].length, 1 << 32);

        index[1100] ^= 1;
        assert!(decode_index(&index, 6 << 32).is_none());
    }
}
