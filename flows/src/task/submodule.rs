//! Commits made in a task's submodules. A commit that outlives the task may name them, so the
//! checkout gets them for good.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::aside::copy;
use super::kept;
use super::record::Task;
use crate::error::{Context, Result};
use crate::git::{Git, RepoPath, fields};
use crate::terminal::note;
use crate::tree::GitDirs;

/// A repository of the task's, and its counterpart in the checkout.
struct Pair {
    /// The two git folders. `to` need not exist yet.
    from: PathBuf,
    to: PathBuf,
    /// The two working folders, unless the task's is not checked out.
    folders: Option<[PathBuf; 2]>,
}

/// `files` is where the task's worktree is now, and `held` the tree that outlives it. `own` is its git
/// folder, and `common` the project's.
pub fn share_all(
    task: &Task,
    files: Option<&Path>,
    held: &str,
    own: &Path,
    common: &Path,
) -> Result<()> {
    let top = Pair {
        from: own.into(),
        to: GitDirs::of(&task.checkout).map_or(common.into(), |git| git.own),
        folders: files.map(|files| [files.into(), task.checkout.clone()]),
    };
    top.share_submodules(task, held)
}

impl Pair {
    fn share_submodules(&self, task: &Task, held: &str) -> Result<()> {
        for pair in self.submodules(held)?.values() {
            let shared = pair.share(task).and_then(|()| match pair.to.exists() {
                true => pair.share_submodules(task, "HEAD"),
                false => Ok(()),
            });
            // Its repository is moved aside all the same.
            shared.unwrap_or_else(|error| note!("{error}"));
        }
        Ok(())
    }

    /// By name. After `git submodule deinit` or `git rm`, only its git folder tells of one.
    fn submodules(&self, held: &str) -> Result<BTreeMap<PathBuf, Self>> {
        let (from, to) = (self.from.join("modules"), self.to.join("modules"));
        let mut found = BTreeMap::new();
        for name in git_folders_in(&from) {
            let (from, to, folders) = (from.join(&name), to.join(&name), None);
            found.insert(name, Self { from, to, folders });
        }
        let Some(roots) = &self.folders else {
            return Ok(found);
        };
        let git = Git::over(&self.from, &roots[0]);
        let mut paths = BTreeSet::from_iter(git.submodules(held)?);
        if roots[0].join(".gitmodules").exists() {
            paths.extend(git.submodules(&git.staged_tree()?)?);
        }
        for path in paths {
            let folders = roots.each_ref().map(|root| root.join(&path));
            if let [Some(inside), outside] = folders.each_ref().map(|it| GitDirs::of(it)) {
                let name = name_of(&git, &path);
                let to = outside.map_or(to.join(&name), |git| git.common);
                let (from, folders) = (inside.common, Some(folders));
                found.insert(name, Self { from, to, folders });
            }
        }
        Ok(found)
    }

    fn share(&self, task: &Task) -> Result<()> {
        let [from, to] = [&self.from, &self.to].map(|it| Git::without_work_tree(it));
        let mut tips = from.unpushed_tips()?;
        if self.to.exists() {
            tips.extend(from.resolve("HEAD")?);
            tips.retain(|tip| !to.holds(tip).unwrap_or(false));
            if tips.is_empty() {
                return Ok(());
            }
            from.share_lfs_files(&to)?;
            // Version 2 serves any commit by its id. The served `core.worktree` may be gone.
            let how = [
                "-c",
                "protocol.file.allow=always",
                "-c",
                "protocol.version=2",
            ];
            let only = [
                "--no-tags",
                "--no-recurse-submodules",
                "--no-write-fetch-head",
            ];
            let serve = "--upload-pack=git --work-tree=. upload-pack";
            let fetch = to.call([&how[..], &["fetch", "--stdin", serve], &only].concat());
            fetch.arg(&self.from).input(bstr::join("\n", &tips)).run()?;
        } else if !tips.is_empty() {
            install(&self.from, &self.to)?;
            note!("A submodule's repository is kept as {}", self.to.display());
        }
        tips.iter()
            .try_for_each(|tip| kept::under_ref(&to, task, tip))
    }
}

/// Whether a worktree's `modules` folder may hold anything that a new clone of each would lack.
pub fn hold_work(modules: &Path) -> bool {
    let repositories: Vec<_> = (git_folders_in(modules).iter())
        .map(|name| modules.join(name))
        .collect();
    let is_spent = |repository: &PathBuf| -> Result<bool> {
        let git = Git::without_work_tree(repository);
        Ok(git.unpushed_tips()?.is_empty()
            && git.staged_tree()? == git.tree_of(Some("HEAD"))?
            && !hold_work(&repository.join("modules")))
    };
    let outside = |entry: &walkdir::DirEntry| !repositories.iter().any(|it| it == entry.path());
    let mut others = WalkDir::new(modules)
        .into_iter()
        .filter_entry(outside)
        .flatten();
    others.any(|entry| !entry.file_type().is_dir())
        || repositories
            .iter()
            .any(|repository| !is_spent(repository).unwrap_or(false))
}

/// Their paths below `modules`, which may have several parts.
fn git_folders_in(modules: &Path) -> Vec<PathBuf> {
    let (mut found, mut walk) = (Vec::new(), WalkDir::new(modules).into_iter());
    while let Some(entry) = walk.next() {
        if let Ok(entry) = entry
            && entry.file_type().is_dir()
            && entry.path().join("HEAD").is_file()
        {
            found.extend(entry.path().strip_prefix(modules).map(PathBuf::from));
            walk.skip_current_dir();
        }
    }
    found
}

/// Copies a repository to where `git submodule update` looks before it clones.
fn install(repository: &Path, place: &Path) -> Result<()> {
    let parent = place.parent().unwrap_or(place);
    let draft = fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent));
    let draft = draft.context(parent.display())?;
    let copied = draft.path().join("repository");
    copy(repository, &copied)?;
    // Its own submodules are each installed in turn.
    if copied.join("modules").exists() {
        fs::remove_dir_all(copied.join("modules")).context(copied.display())?;
    }
    // It names the task's folder. Git exits 5 if it was not set.
    let unset = ["config", "--file=repository/config", "--unset"];
    let unset = Git::at(draft.path()).call(unset);
    unset.arg("core.worktree").output()?;
    fs::rename(copied, place).context(place.display())?;
    crate::durable::sync(parent).context(parent.display())
}

/// Its name in `.gitmodules`, which is usually its path. Like git, this takes none that climbs.
fn name_of(git: &Git, path: &RepoPath) -> PathBuf {
    let list = git.call(["config", "-z", "--file=.gitmodules", "--list"]);
    let list = list.bytes().unwrap_or_default();
    let ending = [b".path\n", path.bytes()].concat();
    let mut names =
        fields(&list).filter_map(|entry| entry.strip_prefix(b"submodule.")?.strip_suffix(&*ending));
    let name = names.next().map(RepoPath::new);
    let name = name.filter(|name| name.is_relative() && name.iter().all(|part| part != ".."));
    name.as_ref().unwrap_or(path).to_path_buf()
}
