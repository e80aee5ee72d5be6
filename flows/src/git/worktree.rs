//! Adding a linked worktree, and finding and removing what git keeps for one.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Git, RepoPath, SEE_EDITS};
use crate::error::{Context, Result};
use crate::files;
use crate::tree::GitDirs;

impl Git {
    /// Adds a worktree with no files in it yet. `how` holds git's options and what to check out.
    pub fn add_empty_worktree(&self, folder: &Path, how: &[&str]) -> Result<()> {
        // The worktree is far from the project, and is looked for by its full path if it has gone.
        let absolute = ["-c", "worktree.useRelativePaths=false"];
        let add = ["worktree", "add", "-q", "--no-checkout"];
        let call = self.call([&absolute[..], &add].concat()).arg(folder);
        how.iter().fold(call, super::Call::arg).run()
    }

    /// Makes the index and the files those of `tree`.
    pub fn fill(&self, tree: &str) -> Result<()> {
        let how = ["read-tree", "-u", "--reset", "--no-recurse-submodules"];
        self.call([&SEE_EDITS[..], &how, &[tree]].concat()).run()
    }
}

impl GitDirs {
    /// The own folders of all the repository's linked worktrees.
    fn linked(common: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = fs::read_dir(common.join("worktrees")).into_iter();
        entries.flatten().flatten().map(|entry| entry.path())
    }

    /// The folder in which git keeps a worktree's HEAD, even if the worktree itself has gone.
    pub fn registered(common: &Path, worktree: &Path) -> Option<PathBuf> {
        Self::linked(common).find(|own| pointer_in(own) == worktree.join(".git"))
    }

    /// The same, unless the worktree says that it belongs elsewhere, as to a project's original.
    pub fn own_folder_of(common: &Path, worktree: &Path) -> Option<PathBuf> {
        let own = Self::of(worktree).map(|git| git.own);
        own.or_else(|| Self::registered(common, worktree))
    }

    /// Removes what a killed `git worktree add` leaves, on some of which every git command dies.
    pub fn remove_half_added(common: &Path, worktree: &Path) -> Result<()> {
        // Git names the folder after the worktree, with other characters replaced and a number added.
        let letters = |path: &Path| {
            let name = path.file_name().unwrap_or_default().as_encoded_bytes();
            Vec::from_iter(name.iter().copied().filter(u8::is_ascii_alphabetic))
        };
        let is_empty = |file: PathBuf| fs::metadata(file).map_or(true, |it| it.len() == 0);
        for own in Self::linked(common) {
            let is_unfinished = ["HEAD", "commondir", "gitdir"]
                .iter()
                .any(|name| is_empty(own.join(name)))
                || own.join("locked").exists() && !own.join("index").exists();
            let is_its = pointer_in(&own) == worktree.join(".git")
                || is_empty(own.join("gitdir")) && letters(&own) == letters(worktree);
            if is_unfinished && is_its {
                files::if_there(fs::remove_file(worktree.join(".git")))
                    .context(worktree.display())?;
                files::remove(&own).context(own.display())?;
            }
        }
        Ok(())
    }

    /// Makes git forget a worktree, by one rename, and removes its HEAD, index and reflog.
    pub fn forget_worktree(common: &Path, worktree: &Path) -> Result<()> {
        let mut name = std::ffi::OsString::from("belay-removed-");
        name.push(worktree.file_name().unwrap_or_default());
        let spent = common.join(name);
        let remove = || {
            if let Some(own) = Self::registered(common, worktree) {
                files::remove(&spent)?;
                fs::rename(own, &spent)?;
                // As git does when its last worktree goes.
                let _ = fs::remove_dir(common.join("worktrees"));
            }
            files::remove(&spent)
        };
        remove().context(format_args!(
            "cannot remove the git folder of {}",
            worktree.display()
        ))
    }
}

/// The `.git` file that a worktree's own folder names.
fn pointer_in(own: &Path) -> PathBuf {
    let pointer = fs::read(own.join("gitdir")).unwrap_or_default();
    // `git worktree repair` may have made it relative.
    files::beside(
        &own.join("gitdir"),
        &RepoPath::new(pointer.trim_ascii_end()),
    )
}
