//! Paths and file contents, which need not be UTF-8, in JSON, for git and on a terminal.

use std::ffi::OsStr;
use std::fmt;
use std::ops::Deref;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use bstr::{ByteSlice, ByteVec};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn of(path: &Path) -> Self {
        Self(path.as_os_str().as_bytes().into())
    }

    pub fn as_path(&self) -> &Path {
        as_path(self)
    }

    /// The path of `name` in this folder. The empty path is the root.
    pub fn join(&self, name: &[u8]) -> Self {
        let slash: &[u8] = if self.is_empty() { b"" } else { b"/" };
        Self([self, slash, name].concat())
    }

    /// Whether this path is `folder` or lies below it.
    pub fn is_within(&self, folder: &[u8]) -> bool {
        let rest = self.strip_prefix(folder);
        folder.is_empty() || rest.is_some_and(|rest| matches!(rest, [] | [b'/', ..]))
    }
}

pub fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// As git quotes a path under `core.quotePath=false`.
pub fn quoted(prefix: &str, path: &[u8]) -> String {
    let is_plain = |character: char| !character.is_control() && !matches!(character, '"' | '\\');
    if let Some(path) = str::from_utf8(path)
        .ok()
        .filter(|path| path.chars().all(is_plain))
    {
        return format!("{prefix}{path}");
    }
    let escaped = path
        .iter()
        .map(|&byte| match byte.is_ascii() && is_plain(byte.into()) {
            true => char::from(byte).to_string(),
            false => format!("\\{byte:03o}"),
        });
    format!("\"{prefix}{}\"", escaped.collect::<String>())
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl From<String> for Bytes {
    fn from(escaped: String) -> Self {
        Self(Vec::unescape_bytes(escaped))
    }
}

impl From<Bytes> for String {
    fn from(bytes: Bytes) -> Self {
        bytes.escape_bytes().to_string()
    }
}

/// One line, with nothing in it that a terminal would obey.
impl fmt::Display for Bytes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for chunk in self.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character.is_control() {
                    true => write!(out, "{}", character.escape_default())?,
                    false => write!(out, "{character}")?,
                }
            }
            write!(out, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_bytes_survives_json() {
        for first in [b'\\', b'x', b'"', 0xC3, 0xFF] {
            let bytes = Bytes((0..=255).flat_map(|second| [first, second]).collect());
            let json = serde_json::to_string(&bytes).unwrap();
            assert_eq!(serde_json::from_str::<Bytes>(&json).unwrap(), bytes);
        }
    }

    #[test]
    fn shows_controls_and_stray_bytes_as_escapes() {
        let name = Bytes(b"\xC3\xA9 a\n\x1b[2J\xFF".into());
        assert_eq!(name.to_string(), r"é a\n\u{1b}[2J\xff");
    }

    #[test]
    fn a_longer_name_is_not_within_a_folder() {
        assert!(Bytes(b"src/a".into()).is_within(b"src"));
        assert!(!Bytes(b"src2/a".into()).is_within(b"src"));
    }
}
