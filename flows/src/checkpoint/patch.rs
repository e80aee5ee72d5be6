//! A plan as a unified diff in git's format.

use std::io::{self, Write};
use std::os::fd::OwnedFd;

use git2::{DiffOptions, Patch};

use super::disk;
use super::plan::{Change, Item};
use crate::bytes::quoted;
use crate::store::Objects;

/// Larger files are not loaded to be compared line by line.
const MOST_COMPARED: u64 = 4 << 20;
const NO_FILE: &str = "/dev/null";

pub struct Patcher<'a> {
    pub root: &'a OwnedFd,
    pub objects: &'a Objects,
}

impl Patcher<'_> {
    /// Folders do not appear, as in any diff.
    pub fn write(&self, change: &Change, out: &mut impl Write) -> io::Result<()> {
        let [from, to] =
            [change.from, change.to].map(|item| item.filter(|item| item.blob().is_some()));
        match (from, to) {
            (None, None) => Ok(()),
            (Some(Item::File { .. }), Some(Item::Link { .. }))
            | (Some(Item::Link { .. }), Some(Item::File { .. })) => {
                self.write_file(&change.path, from, None, out)?;
                self.write_file(&change.path, None, to, out)
            }
            _ => self.write_file(&change.path, from, to, out),
        }
    }

    fn write_file(
        &self,
        path: &[u8],
        from: Option<Item>,
        to: Option<Item>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (old, new) = (quoted("a/", path), quoted("b/", path));
        writeln!(out, "diff --git {old} {new}")?;
        match (from.map(git_mode), to.map(git_mode)) {
            (None, Some(mode)) => writeln!(out, "new file mode {mode:o}")?,
            (Some(mode), None) => writeln!(out, "deleted file mode {mode:o}")?,
            (Some(old), Some(new)) if old != new => {
                writeln!(out, "old mode {old:o}\nnew mode {new:o}")?
            }
            _ => {}
        }
        if from.and_then(Item::blob) == to.and_then(Item::blob) {
            return Ok(());
        }
        let (old, new) = (from.map_or(NO_FILE, |_| &old), to.map_or(NO_FILE, |_| &new));
        // A rollback names what it cannot read, and one such file must not hide the others.
        let (Ok(before), Ok(after)) = (self.present(path, from), self.stored(to)) else {
            return writeln!(out, "Files {old} and {new} differ, and one cannot be read");
        };
        let is_text = |bytes: &Vec<u8>| !bytes.contains(&0);
        let Some((before, after)) = before.filter(is_text).zip(after.filter(is_text)) else {
            return writeln!(out, "Binary files {old} and {new} differ");
        };
        if before != after {
            // A tab tells `patch` where a name with a space ends.
            let tab = |name: &str| if name.contains(' ') { "\t" } else { "" };
            writeln!(out, "--- {old}{}\n+++ {new}{}", tab(old), tab(new))?;
        }
        out.write_all(&hunks(&before, &after).map_err(io::Error::other)?)
    }

    /// `None` if it is too large to compare.
    fn present(&self, path: &[u8], item: Option<Item>) -> io::Result<Option<Vec<u8>>> {
        let Some(item) = item else {
            return Ok(Some(Vec::new()));
        };
        let (folder, name) = disk::open_parent(self.root, path)?;
        if let Item::Link { .. } = item {
            return disk::read_link(&folder, name).map(Some);
        }
        let small = disk::open_file(&folder, name)?.metadata()?.len() <= MOST_COMPARED;
        small.then(|| disk::read_file(&folder, name)).transpose()
    }

    fn stored(&self, item: Option<Item>) -> io::Result<Option<Vec<u8>>> {
        let Some(id) = item.and_then(Item::blob) else {
            return Ok(Some(Vec::new()));
        };
        let small = self.objects.size(id)? <= MOST_COMPARED;
        small.then(|| Ok(self.objects.read(id)?.1)).transpose()
    }
}

fn hunks(before: &[u8], after: &[u8]) -> Result<Vec<u8>, git2::Error> {
    let mut options = DiffOptions::new();
    let mut patch = Patch::from_buffers(before, None, after, None, Some(options.force_text(true)))?;
    let mut hunks = Vec::new();
    patch.print(&mut |_, hunk, line| {
        if hunk.is_some() {
            hunks.extend(matches!(line.origin(), '+' | '-' | ' ').then_some(line.origin() as u8));
            hunks.extend(line.content());
        }
        true
    })?;
    Ok(hunks)
}

fn git_mode(item: Item) -> u32 {
    match item {
        Item::File { mode, .. } => 0o100000 | mode,
        Item::Link { .. } => 0o120000,
        Item::Folder { .. } => 0o40000,
    }
}
