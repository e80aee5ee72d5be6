//! Text files: reading one of limited size, replacing one whole, and finding an offset's line.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::error::{Context, Problem, Result};

pub const BOM: char = '\u{feff}';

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

/// Text in UTF-8, or in the encoding that its byte-order mark names.
pub struct Decoded {
    /// With the byte-order mark, so that offsets in it are those of a UTF-8 file.
    pub text: String,
    utf16: bool,
    damaged: bool,
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Self {
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(named, _)| named);
        let (text, damaged) = encoding.decode_without_bom_handling(bytes);
        Self {
            text: text.into_owned(),
            utf16: encoding != UTF_8,
            damaged,
        }
    }

    /// For a UTF-16 file, where each offset of `text` lies in it.
    pub fn utf16_offsets(&self) -> Option<Vec<u32>> {
        self.utf16.then(|| {
            let (mut offsets, mut at) = (Vec::new(), 0);
            for character in self.text.chars() {
                offsets.extend(std::iter::repeat_n(at, character.len_utf8()));
                at += 2 * character.len_utf16() as u32;
            }
            offsets.push(at);
            offsets
        })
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
