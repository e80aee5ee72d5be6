//! The files that a fixture or a `write` step describes, and how each is made.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

/// One file, link or folder to make.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub body: Body,
    pub mode: Option<u32>,
    /// How long ago it was last modified.
    pub age: Option<Duration>,
}

#[derive(Clone, Debug)]
pub enum Body {
    Bytes(bstr::BString),
    /// Text in which a `write` step expands variables.
    Template(String),
    /// This many bytes that do not compress.
    Noise(u64),
    Link(PathBuf),
    Folder,
}

impl Entry {
    /// Makes the entry at `target`, with any missing folders above it.
    ///
    /// A file or link that is already there is replaced and never written through. A replaced
    /// file keeps its mode unless the entry gives one.
    pub fn create(&self, target: &Path) -> io::Result<()> {
        if let Some(parent) = target.parent() {
            make_folders(parent)?;
        }
        let old = fs::symlink_metadata(target).ok();
        if old.as_ref().is_some_and(|old| !old.is_dir()) {
            fs::remove_file(target)?;
        }
        let made = match &self.body {
            Body::Link(to) => return symlink(to, target),
            Body::Folder => make_folders(target).and_then(|()| File::open(target))?,
            Body::Bytes(bytes) => new_file(target, bytes.as_slice())?,
            Body::Template(text) => new_file(target, text.as_bytes())?,
            Body::Noise(size) => new_file(target, Noise::new(&self.path).take(*size))?,
        };
        if let Some(age) = self.age {
            let then = SystemTime::now().checked_sub(age);
            made.set_modified(then.ok_or(io::ErrorKind::InvalidInput)?)?;
        }
        let kept = old.filter(|old| old.is_file()).map(|old| old.permissions());
        match self.mode.map(Permissions::from_mode).or(kept) {
            Some(mode) => made.set_permissions(mode),
            None => Ok(()),
        }
    }
}

/// With the modes that a step's own commands give, whatever the caller's umask.
fn make_folders(path: &Path) -> io::Result<()> {
    let missing = Vec::from_iter(path.ancestors().take_while(|above| !above.exists()));
    fs::create_dir_all(path)?;
    let open_up = |made| fs::set_permissions(made, Permissions::from_mode(0o755));
    missing.into_iter().try_for_each(open_up)
}

fn new_file(path: &Path, mut content: impl Read) -> io::Result<File> {
    let mut file = File::create_new(path)?;
    file.set_permissions(Permissions::from_mode(0o644))?;
    io::copy(&mut content, &mut file)?;
    file.flush()?;
    Ok(file)
}

/// Endless bytes that depend only on a path, so that two sized files never share a blob.
///
/// This is SplitMix64: a hash for each block takes seconds a megabyte in a debug build.
struct Noise(u64);

impl Noise {
    fn new(path: &Path) -> Self {
        let digest = Sha256::digest(path.as_os_str().as_encoded_bytes());
        Self(u64::from_le_bytes(std::array::from_fn(|at| digest[at])))
    }
}

impl Read for Noise {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        for chunk in buffer.chunks_mut(size_of::<u64>()) {
            self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            chunk.copy_from_slice(&(mixed ^ mixed >> 31).to_le_bytes()[..chunk.len()]);
        }
        Ok(buffer.len())
    }
}
