//! Copying ignored files, such as `node_modules` or `.env`, from one working tree to another.
//!
//! They are copies, so nothing that is written there reaches the originals. A link into the project
//! leads to the same place in the new tree, so a workspace's packages are the new tree's own.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::files;

/// Links that lead to links are followed no further than this.
const MOST_LINKS: usize = 8;

pub struct Copier<'a> {
    pub from: &'a Path,
    /// The user's checkout, whose ignored files `from` may link to.
    pub checkout: &'a Path,
    pub to: &'a Path,
    /// `$BELAY_HOME`, which holds `to` and so is never copied.
    pub home: &'a Path,
}

impl Copier<'_> {
    /// Copies a file or a folder, except where the new tree has a file of its own.
    pub fn copy(&self, path: &Path) -> io::Result<()> {
        if !files::is_reached_without_links(self.to, path) {
            return Ok(());
        }
        let place = self.to.join(path);
        fs::create_dir_all(place.parent().unwrap_or(self.to))?;
        self.copy_entry(&self.from.join(path), &place, 0)
    }

    fn copy_entry(&self, original: &Path, place: &Path, links: usize) -> io::Result<()> {
        let copy = || {
            let found = original.symlink_metadata()?;
            let taken = place.symlink_metadata().ok();
            if taken.is_some_and(|taken| !taken.is_dir() || !found.is_dir())
                || original == self.home
            {
                return Ok(());
            }
            if found.is_symlink() {
                return self.copy_link(original, place, links);
            }
            if found.is_dir() {
                fs::DirBuilder::new().recursive(true).create(place)?;
                for entry in fs::read_dir(original)? {
                    let name = entry?.file_name();
                    self.copy_entry(&original.join(&name), &place.join(&name), links)?;
                }
            // A `.git` file would lead git back to the original's index.
            } else if found.is_file() && !original.ends_with(".git") {
                files::copy_file(original, place)?;
            }
            Ok(())
        };
        match copy() {
            // A check could not have read it either.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound | ErrorKind::PermissionDenied
                ) =>
            {
                Ok(())
            }
            copied => copied,
        }
    }

    fn copy_link(&self, original: &Path, place: &Path, links: usize) -> io::Result<()> {
        let text = fs::read_link(original)?;
        let target = files::beside(original, &text);
        let inside = match (
            target.strip_prefix(self.from),
            target.strip_prefix(self.checkout),
        ) {
            (Ok(inside), _) => inside,
            (_, Ok(inside)) if self.to.join(inside).exists() => inside,
            // One of the user's own ignored files, which the new tree has no copy of.
            (_, Ok(_)) if links < MOST_LINKS => return self.copy_entry(&target, place, links + 1),
            _ => return symlink(target, place),
        };
        let counterpart = self.to.join(inside);
        symlink(
            if files::beside(place, &text) == counterpart {
                text
            } else {
                counterpart
            },
            place,
        )
    }
}
