//! Reaching the working tree's files without ever following a link.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;

use git2::Oid;
use rustix::fs::{Mode, OFlags, Stat, openat};

use crate::store::{Batch, Kind, LARGE, blob_id, object_id};

/// A file that keeps shrinking under us is given up on after this many reads.
const ATTEMPTS: usize = 4;
const READ: OFlags = OFlags::RDONLY
    .union(OFlags::NOFOLLOW)
    .union(OFlags::CLOEXEC);

pub fn open_root(root: &Path) -> io::Result<OwnedFd> {
    Ok(File::open(root)?.into())
}

pub fn open_folder(parent: impl AsFd, name: &[u8]) -> io::Result<OwnedFd> {
    Ok(openat(
        parent,
        name,
        READ | OFlags::DIRECTORY,
        Mode::empty(),
    )?)
}

/// Opens a file for reading, without blocking if a pipe has just taken its place.
pub fn open_file(folder: impl AsFd, name: &[u8]) -> io::Result<File> {
    Ok(openat(folder, name, READ | OFlags::NONBLOCK, Mode::empty())?.into())
}

/// The folder that `path` is in, and its name there.
pub fn open_parent<'a>(root: &OwnedFd, path: &'a [u8]) -> io::Result<(OwnedFd, &'a [u8])> {
    let mut names = path.split(|byte| *byte == b'/');
    let name = names.next_back().unwrap_or_default();
    Ok((names.try_fold(root.try_clone()?, open_folder)?, name))
}

pub fn read_file(folder: impl AsFd, name: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_file(folder, name)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_link(folder: impl AsFd, name: &[u8]) -> io::Result<Vec<u8>> {
    Ok(rustix::fs::readlinkat(folder, name, [])?.into_bytes())
}

// The type is narrower on macOS.
#[allow(clippy::useless_conversion)]
pub fn permissions(stat: &Stat) -> u32 {
    u32::from(stat.st_mode) & 0o7777
}

pub fn as_mode(permissions: u32) -> Mode {
    Mode::from_raw_mode(permissions as _)
}

/// Returns the blob id of some bytes, and stores them in `batch` if there is one.
pub fn capture_bytes(bytes: &[u8], batch: Option<&Batch>) -> io::Result<Oid> {
    let id = object_id(Kind::Blob, bytes);
    batch.map_or(Ok(()), |batch| batch.add(id, Kind::Blob, bytes))?;
    Ok(id)
}

/// Like `capture_bytes`, for the content of a newly opened file.
pub fn capture_file(mut file: &File, batch: Option<&Batch>) -> io::Result<Oid> {
    for _ in 0..ATTEMPTS {
        let size = file.metadata()?.len();
        let captured = match batch {
            _ if size < LARGE => {
                let mut bytes = vec![0; size as usize];
                file.read_exact(&mut bytes)
                    .and_then(|()| capture_bytes(&bytes, batch))
            }
            Some(batch) => batch.add_large(file, size),
            None => blob_id(size, file),
        };
        match captured {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {}
            captured => return captured,
        }
        io::Seek::rewind(&mut file)?;
    }
    Err(io::Error::other("it keeps changing while it is read"))
}
