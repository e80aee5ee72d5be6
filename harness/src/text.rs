//! Text files: listing them, reading one of limited size, replacing one whole, and finding an offset's line.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use walkdir::WalkDir;

use crate::error::{Context, Problem, Result};

pub const BOM: char = '\u{feff}';

/// The files under `folder`, sorted, down to `depth` and relative to it. Hidden ones are left out:
/// editors keep their locks there, as links to nothing.
pub fn visible_files(folder: &Path, depth: usize) -> walkdir::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if !folder.exists() {
        return Ok(files);
    }
    let is_hidden =
        |path: &Path| (path.file_name()).is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
    let walk = WalkDir::new(folder).follow_links(true).max_depth(depth);
    for found in (walk.sort_by_file_name().into_iter())
        .filter_entry(|it| it.depth() == 0 || !is_hidden(it.path()))
    {
        match found {
            Ok(found) if found.file_type().is_file() => {
                files.extend(found.path().strip_prefix(folder).map(Path::to_owned));
            }
            Err(cause) if !cause.path().is_some_and(is_hidden) => return Err(cause),
            _ => {}
        }
    }
    Ok(files)
}

/// Reads no more than it takes to see that the file is over `limit`.
pub fn read(path: &Path, name: &str, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .context("cannot read it")
        .map_err(|problem| problem.in_file(name))?;
    Ok(bytes)
}

/// Renames a new file over `path`, so that a reader finds the old text or the new, never a part.
/// With no `mode`, the umask decides.
pub fn replace(path: &Path, text: &str, mode: Option<Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    if let Some(mode) = mode {
        file.as_file().set_permissions(mode)?;
    }
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

/// Refuses a file of more than `limit` bytes. `kind` is what the limit is for: "a document".
pub fn within(size: usize, name: &str, limit: usize, kind: &str) -> Result<()> {
    if size <= limit {
        return Ok(());
    }
    let message = format!("over {} MiB, the limit for {kind}", limit >> 20);
    Err(Problem::new(message)
        .in_file(name)
        .help("split it into smaller files"))
}

/// A file's text, without the byte-order mark that may name its encoding. The default is UTF-8.
pub struct Decoded {
    pub text: String,
    pub saved: Saved,
    damaged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Utf8,
    Utf8WithBom,
    Utf16,
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Self {
        let (text, encoding, damaged) = UTF_8.decode(bytes);
        let saved = match (encoding == UTF_8, bytes.starts_with(b"\xef\xbb\xbf")) {
            (true, false) => Saved::Utf8,
            (true, true) => Saved::Utf8WithBom,
            (false, _) => Saved::Utf16,
        };
        Self {
            text: text.into_owned(),
            saved,
            damaged,
        }
    }

    /// Refuses what was saved in some other encoding, since to guess would be to misread.
    pub fn intact(self, name: &str) -> Result<Self> {
        let (sign, message) = match self.damaged {
            true => (char::REPLACEMENT_CHARACTER, "this is not UTF-8 text"),
            false => ('\0', "this is not UTF-8 text: it holds a NUL byte"),
        };
        match self.text.find(sign) {
            None => Ok(self),
            Some(offset) => Err(Problem::new(message)
                .at(name, Lines::of(&self.text).at(offset))
                .help("save the file as UTF-8")),
        }
    }
}

/// Where each line but the first begins.
#[derive(Clone, Debug)]
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn of(source: &str) -> Self {
        let bytes = source.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        Self(ends.map(|at| at as u32 + 1).collect())
    }

    /// The line, counted from 1, that holds `offset`.
    pub fn at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&start| start as usize <= offset)
    }
}
