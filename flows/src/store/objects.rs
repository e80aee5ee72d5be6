//! Naming, encoding and reading git objects.

use std::fs::{self, File};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use flate2::read::ZlibDecoder;
pub use git2::ObjectType as Kind;
use git2::{Odb, OdbLookupFlags, Oid};
use sha1::{Digest, Sha1};

use super::{Git, damaged, open_named};

/// From this size on an object is a file of its own, never packed. It is streamed both ways, and
/// pruning it is one unlink.
pub const LARGE: u64 = 128 << 10;

pub struct Objects {
    pub(super) store: PathBuf,
    database: Odb<'static>,
}

impl Objects {
    pub(super) fn open(store: &Path) -> io::Result<Self> {
        let folder = store.join("objects");
        let folder = folder.to_str();
        let folder = folder.ok_or_else(|| io::Error::other("its path is not UTF-8"))?;
        let database = Odb::new().io()?;
        database.add_disk_alternate(folder).io()?;
        let store = store.to_owned();
        Ok(Self { store, database })
    }

    pub(super) fn loose_path(&self, id: Oid) -> PathBuf {
        let hex = id.to_string();
        let name = format!("objects/{}/{}", &hex[..2], &hex[2..]);
        self.store.join(name)
    }

    /// Whether the store has the object. An empty file, as a power cut leaves them, does not count.
    pub fn holds(&self, id: Oid) -> bool {
        self.database.exists_ext(id, OdbLookupFlags::NO_REFRESH)
            && !fs::metadata(self.loose_path(id)).is_ok_and(|file| file.len() == 0)
    }

    /// Fails if the object may be there, sound, in a loose file that cannot be opened just now.
    pub(super) fn ensure_in_reach(&self, id: Oid) -> io::Result<()> {
        match open_named(&self.loose_path(id)) {
            Err(error) if !matches!(error.kind(), NotFound | NotADirectory) => Err(error),
            _ => Ok(()),
        }
    }

    pub fn size(&self, id: Oid) -> io::Result<u64> {
        Ok(self.stream(id)?.1)
    }

    pub fn read(&self, id: Oid) -> io::Result<(Kind, Vec<u8>)> {
        let mut bytes = Vec::new();
        Ok((self.copy(id, &mut bytes)?, bytes))
    }

    /// Whether every byte can be read back.
    pub fn is_intact(&self, id: Oid) -> bool {
        self.copy(id, &mut io::sink()).is_ok()
    }

    /// Streams an object's content. It fails, after writing, if the bytes do not match `id`.
    pub fn copy(&self, id: Oid, out: &mut impl Write) -> io::Result<Kind> {
        let (kind, size, content) = self.stream(id)?;
        if copy_hashing(kind, size, content, out)? != id {
            return Err(damaged(format_args!("object {id} is damaged")));
        }
        Ok(kind)
    }

    /// Opens an object as a stream. Loose ones, which may be huge, are read without libgit2, which
    /// would load them whole.
    fn stream(&self, id: Oid) -> io::Result<(Kind, u64, Box<dyn Read>)> {
        let Ok(file) = File::open(self.loose_path(id)) else {
            let object = self.database.read(id).io()?;
            let content = io::Cursor::new(object.data().to_vec());
            return Ok((object.kind(), object.len() as u64, Box::new(content)));
        };
        let mut content = BufReader::new(ZlibDecoder::new(file));
        let mut header = Vec::new();
        content.by_ref().take(32).read_until(0, &mut header)?;
        let (kind, size) =
            parse_header(&header).ok_or_else(|| damaged(format_args!("object {id} is damaged")))?;
        Ok((kind, size, Box::new(content)))
    }
}

pub(super) fn header(kind: Kind, size: u64) -> String {
    format!("{} {size}\0", kind.str())
}

fn parse_header(header: &[u8]) -> Option<(Kind, u64)> {
    let (kind, size) = header.to_str().ok()?.strip_suffix('\0')?.split_once(' ')?;
    let kinds = [Kind::Blob, Kind::Tree, Kind::Commit, Kind::Tag];
    let kind = kinds.into_iter().find(|known| known.str() == kind)?;
    Some((kind, size.parse().ok()?))
}

pub fn object_id(kind: Kind, bytes: &[u8]) -> Oid {
    finish(Sha1::new_with_prefix(header(kind, bytes.len() as u64)).chain_update(bytes))
}

/// The id of the next `size` bytes as a file's content.
pub fn blob_id(size: u64, content: impl Read) -> io::Result<Oid> {
    copy_hashing(Kind::Blob, size, content, &mut io::sink())
}

/// Copies exactly `size` bytes, or fails with `UnexpectedEof`.
pub(super) fn copy_hashing(
    kind: Kind,
    size: u64,
    mut content: impl Read,
    out: &mut impl Write,
) -> io::Result<Oid> {
    let mut hash = Sha1::new_with_prefix(header(kind, size));
    let mut buffer = vec![0; size.min(LARGE) as usize];
    let mut left = size;
    while left > 0 {
        let chunk = &mut buffer[..left.min(LARGE) as usize];
        content.read_exact(chunk)?;
        hash.update(&chunk);
        out.write_all(chunk)?;
        left -= chunk.len() as u64;
    }
    Ok(finish(hash))
}

fn finish(hash: Sha1) -> Oid {
    Oid::from_bytes(&hash.finalize()).expect("a SHA-1 digest is an object id")
}

/// One name in a tree object.
#[derive(Clone, Copy)]
pub struct TreeEntry<'a> {
    /// One of the constants below.
    pub mode: &'a [u8],
    pub name: &'a [u8],
    pub id: Oid,
}

impl<'a> TreeEntry<'a> {
    pub const FILE: &'static [u8] = b"100644";
    pub const EXECUTABLE: &'static [u8] = b"100755";
    pub const LINK: &'static [u8] = b"120000";
    pub const FOLDER: &'static [u8] = b"40000";

    pub fn encode(mut entries: Vec<Self>) -> Vec<u8> {
        entries.sort_by(|a, b| {
            let shared = a.name.len().min(b.name.len());
            let start = a.name[..shared].cmp(&b.name[..shared]);
            start.then_with(|| a.sorts_by(shared).cmp(&b.sorts_by(shared)))
        });
        let mut tree = Vec::with_capacity(entries.len() * 48);
        for entry in entries {
            for part in [entry.mode, b" ", entry.name, b"\0", entry.id.as_bytes()] {
                tree.extend_from_slice(part);
            }
        }
        tree
    }

    /// Encodes a tree object in git's order, where a folder sorts as if its name ended in a slash.
    fn sorts_by(&self, position: usize) -> Option<u8> {
        let slash = (self.mode == Self::FOLDER).then_some(b'/');
        self.name.get(position).copied().or(slash)
    }

    pub fn decode(mut tree: &'a [u8]) -> io::Result<Vec<Self>> {
        let mut entries = Vec::new();
        while !tree.is_empty() {
            let entry = Self::take(&mut tree);
            entries.push(entry.ok_or_else(|| damaged("a tree object is malformed"))?);
        }
        Ok(entries)
    }

    fn take(tree: &mut &'a [u8]) -> Option<Self> {
        let (label, mut rest) = tree.split_once_str(b"\0")?;
        let (mode, name) = label.split_once_str(b" ")?;
        let id = Oid::from_bytes(rest.split_off(..20)?).ok()?;
        *tree = rest;
        Some(Self { mode, name, id })
    }
}
