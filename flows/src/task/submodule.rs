//! Commits made in a task's submodules. A commit that outlives the task may name them, so the
//! checkout gets them for good.

use std::fs;
use std::path::{Path, PathBuf};

use super::aside::copy;
use super::record::Task;
use super::retire::keep;
use crate::error::{Context, Result};
use crate::git::{Git, RepoPath, fields};
use crate::terminal::note;
use crate::tree::GitDirs;

/// `held` is the tree that outlives the task, and `common` the project's git folder.
pub fn share_all(task: &Task, held: &str, common: &Path) -> Result<()> {
    let git = Git::at(&task.folder);
    let mut paths = git.submodules(held)?;
    if task.folder.join(".gitmodules").exists() {
        paths.extend(git.submodules(&git.staged_tree()?)?);
        paths.sort();
        paths.dedup();
    }
    for path in paths {
        // Its repository is moved aside all the same.
        share(task, &path, common).unwrap_or_else(|error| note!("{error}"));
    }
    Ok(())
}

fn share(task: &Task, path: &RepoPath, common: &Path) -> Result<()> {
    let [inside, outside] = [&task.folder, &task.checkout].map(|root| root.join(path));
    let Some(repository) = GitDirs::of(&inside).map(|git| git.common) else {
        return Ok(());
    };
    let from = Git::at(&inside);
    let head = from.call(["rev-parse", "HEAD"]).text()?;
    let place = match GitDirs::of(&outside) {
        Some(git) => git.common,
        None => {
            let own = GitDirs::of(&task.checkout).map_or(common.into(), |git| git.own);
            own.join("modules").join(name_of(task, path))
        }
    };
    let to = Git::in_git_folder(&place);
    if !place.exists() {
        let unpushed = from.call(["rev-list", "-1", "--all", "--not", "--remotes"]);
        if unpushed.text()?.is_empty() {
            return Ok(());
        }
        install(&repository, &place)?;
        note!("The repository of {path} is kept as {}", place.display());
    } else if to.resolve(&format!("{head}^{{commit}}"))?.is_some() {
        return Ok(());
    } else {
        let only = [
            "--no-tags",
            "--no-recurse-submodules",
            "--no-write-fetch-head",
        ];
        let fetch = to.call([&["-c", "protocol.file.allow=always", "fetch"], &only[..]].concat());
        fetch.arg(from.root()).arg("HEAD").run()?;
    }
    keep(&to, task, Some(&head))
}

/// Copies a repository to where `git submodule update` looks before it clones.
fn install(repository: &Path, place: &Path) -> Result<()> {
    let parent = place.parent().unwrap_or(place);
    let draft = fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent));
    let draft = draft.context(parent.display())?;
    let copied = draft.path().join("repository");
    copy(repository, &copied)?;
    // It names the task's folder. Git exits 5 if it was not set.
    let unset = ["config", "--file=repository/config", "--unset"];
    let unset = Git::at(draft.path()).call(unset);
    unset.arg("core.worktree").output()?;
    fs::rename(copied, place).context(place.display())?;
    crate::durable::sync(parent).context(parent.display())
}

/// Its name in `.gitmodules`, which is usually its path. Like git, this takes none that climbs.
fn name_of(task: &Task, path: &RepoPath) -> PathBuf {
    let list = Git::at(&task.folder).call(["config", "-z", "--file=.gitmodules", "--list"]);
    let list = list.bytes().unwrap_or_default();
    let ending = [b".path\n", path.bytes()].concat();
    let mut names =
        fields(&list).filter_map(|entry| entry.strip_prefix(b"submodule.")?.strip_suffix(&*ending));
    let name = names.next().map(RepoPath::new);
    let name = name.filter(|name| name.is_relative() && name.iter().all(|part| part != ".."));
    name.as_ref().unwrap_or(path).to_path_buf()
}
