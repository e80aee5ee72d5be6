//! The git program, which does all of belay's work in a user's repository, so that their hooks,
//! filters and signing apply.

mod call;
mod changes;
mod conversion;
mod fence;
mod flush;
mod hooks;
mod index;
mod lfs;
mod merge;
mod path;
mod status;
mod update;
mod worktree;

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub use call::{Call, command_in};
pub use changes::{Blobs, Change};
pub use fence::Fence;
pub use hooks::{Hooks, check_failed};
pub use index::Index;
pub use path::{RepoPath, listed};
pub use status::Status;
pub use update::{Trees, Update};

use crate::error::Result;

/// Otherwise git marks the files that it writes or stages as ones never to look at again.
pub const SEE_EDITS: [&str; 2] = ["-c", "core.ignoreStat=false"];

/// Git in one working tree.
#[derive(Clone, Debug)]
pub struct Git {
    root: PathBuf,
    variables: Vec<(&'static str, OsString)>,
}

/// One move of a ref.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ReflogEntry {
    /// Where it moved to.
    pub id: String,
    time: String,
    /// Such as `commit: Add a file` or `rebase (pick): Add a file`.
    pub action: String,
}

impl Git {
    pub fn at(root: &Path) -> Self {
        let (root, variables) = (root.to_owned(), Vec::new());
        Self { root, variables }
    }

    /// For work on refs alone. Under `safe.bareRepository`, git must be told of such a folder.
    pub fn in_git_folder(folder: &Path) -> Self {
        Self::at(folder).with("GIT_DIR", folder)
    }

    /// The same for a submodule's, whose `core.worktree` may name a folder that has gone.
    pub fn without_work_tree(folder: &Path) -> Self {
        Self::in_git_folder(folder).with("GIT_WORK_TREE", folder)
    }

    /// For files that have been moved away from their git folder.
    pub fn over(git_folder: &Path, files: &Path) -> Self {
        let git = Self::at(files).with("GIT_DIR", git_folder);
        git.with("GIT_WORK_TREE", files)
    }

    /// Writes new objects to `folder`, and leaves those of the repository as they are.
    pub fn writing_objects_to(&self, folder: &Path, common: &Path) -> Self {
        let objects = crate::bytes::Bytes::of(&common.join("objects"));
        // Git splits the list at colons, unless they are within quotes.
        let objects = crate::bytes::quoted("", &objects);
        let objects = format!("\"{}\"", objects.trim_matches('"'));
        let git = self.with("GIT_OBJECT_DIRECTORY", folder);
        git.with("GIT_ALTERNATE_OBJECT_DIRECTORIES", objects)
    }

    /// Sees `commit` as `stand_in`. The ref that says so belongs to this worktree, and goes with it.
    pub fn replacing(&self, commit: &str, stand_in: &str) -> Result<Self> {
        const REFS: &str = "refs/worktree/replace/";
        let name = format!("{REFS}{commit}");
        self.call(["update-ref", &name, stand_in]).run()?;
        Ok(self.with("GIT_REPLACE_REF_BASE", REFS))
    }

    /// Sees objects as a push sends them, whatever `git replace` has put in their place.
    pub fn without_replacements(&self) -> Self {
        self.with("GIT_NO_REPLACE_OBJECTS", "1")
    }

    fn with(&self, name: &'static str, value: impl Into<OsString>) -> Self {
        let mut git = self.clone();
        git.variables.push((name, value.into()));
        git
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn call<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Call {
        let mut command = command_in(&self.root, "git");
        if (self.variables.iter()).any(|(name, _)| *name == "GIT_INDEX_FILE") {
            // Splitting a side index would expire the shared half of the user's own.
            command.args(["-c", "core.splitIndex=false"]);
        }
        command.args(arguments).envs(self.variables.clone());
        Call::new(command)
    }

    /// The object that a revision names, if any.
    pub fn resolve(&self, revision: &str) -> Result<Option<String>> {
        self.call(["rev-parse", "-q", "--verify", revision]).maybe()
    }

    pub fn has_commit(&self, id: &str) -> Result<bool> {
        Ok(self.resolve(&format!("{id}^{{commit}}"))?.is_some())
    }

    pub fn tip(&self, branch: &str) -> Result<Option<String>> {
        self.resolve(&branch_ref(branch))
    }

    /// `None` on a detached HEAD.
    pub fn branch(&self) -> Result<Option<String>> {
        let name = self.call(["symbolic-ref", "-q", "HEAD"]).maybe()?;
        Ok(name.and_then(|name| Some(name.strip_prefix("refs/heads/")?.into())))
    }

    /// A commit's tree. Before the first commit, that is the empty one.
    pub fn tree_of(&self, commit: Option<&str>) -> Result<String> {
        match commit {
            Some(commit) => self.call(["rev-parse", &format!("{commit}^{{tree}}")]),
            None => self.call(["mktree"]),
        }
        .text()
    }

    /// The same for a tree or a commit that git may have collected, since no ref holds it.
    pub fn find_tree(&self, id: &str) -> Result<Option<String>> {
        self.resolve(&format!("{id}^{{tree}}"))
    }

    /// Whether HEAD or any ref leads to a commit.
    pub fn holds(&self, commit: &str) -> Result<bool> {
        let unheld = self.call(["rev-list", "-1", commit, "--not", "--all"]);
        Ok(self.has_commit(commit)? && unheld.text()?.is_empty())
    }

    pub fn is_ancestor(&self, older: &str, newer: &str) -> Result<bool> {
        let call = self.call(["merge-base", "--is-ancestor", older, newer]);
        Ok(call.maybe()?.is_some())
    }

    /// Those of the commits that exist and that none of the others reaches.
    pub fn independent<'a>(
        &self,
        commits: impl Iterator<Item = &'a String>,
    ) -> Result<Vec<String>> {
        let existing = self.call(["rev-list", "--no-walk", "--ignore-missing", "--stdin"]);
        let existing = existing.input(bstr::join("\n", commits)).text()?;
        if existing.is_empty() {
            return Ok(Vec::new());
        }
        let list = self.call(
            ["merge-base", "--independent"]
                .into_iter()
                .chain(existing.lines()),
        );
        Ok(list.text()?.lines().map(String::from).collect())
    }

    /// The newest commits that HEAD, a ref or a reflog has and no remote does.
    pub fn unpushed_tips(&self) -> Result<BTreeSet<String>> {
        let list = [
            "rev-list",
            "--parents",
            "--all",
            "--reflog",
            "--not",
            "--remotes",
        ];
        let list = self.call(list).text()?;
        let lines = list.lines().map(|line| line.split(' '));
        let parents: BTreeSet<_> = lines.clone().flat_map(|ids| ids.skip(1)).collect();
        let tips = lines
            .flat_map(|ids| ids.take(1))
            .filter(|id| !parents.contains(id));
        Ok(tips.map(String::from).collect())
    }

    /// A commit for belay's own use, which no branch will hold: no hook, signer or identity.
    pub fn side_commit(&self, tree: &str, parents: &[&str], message: &str) -> Result<String> {
        let mut call = self.call(["commit-tree", "--no-gpg-sign", "-m", message, tree]);
        call.command.args(parents.iter().flat_map(|id| ["-p", id]));
        for role in ["AUTHOR", "COMMITTER"] {
            call.command.env(format!("GIT_{role}_NAME"), "belay");
            call.command.env(format!("GIT_{role}_EMAIL"), "belay");
        }
        call.text()
    }

    /// Moves a branch only if it is still at `from`. `None` is a branch with no commit. `why` goes
    /// into the reflog.
    pub fn move_branch(
        &self,
        branch: &str,
        from: Option<&str>,
        to: Option<&str>,
        why: &str,
    ) -> Result<()> {
        let (name, from) = (branch_ref(branch), from.unwrap_or_default());
        match to {
            Some(to) => self.call(["update-ref", "-m", why, &name, to, from]),
            None => self.call(["update-ref", "-d", &name, from]),
        }
        .sheltered()
        .run()
    }

    /// The commits that these revisions select, such as `ID` and `^ID`. Missing ones are passed over.
    pub fn commits<S: AsRef<str>>(
        &self,
        revisions: impl IntoIterator<Item = S>,
    ) -> Result<Vec<String>> {
        let lines = revisions
            .into_iter()
            .map(|one| format!("{}\n", one.as_ref()));
        let list = self.call(["rev-list", "--ignore-missing", "--stdin"]);
        let list = list.input(String::from_iter(lines)).text()?;
        Ok(list.lines().map(String::from).collect())
    }

    /// A ref's reflog, newest entry first. A ref that is unborn or missing has none.
    pub fn reflog(&self, name: &str) -> Result<Vec<ReflogEntry>> {
        if self.resolve(name)?.is_none() {
            return Ok(Vec::new());
        }
        let format = ["--no-show-signature", "--date=unix", "--format=%H %gd %gs"];
        let log = self.call(
            [
                &["log", "-g", "--encoding=UTF-8"],
                &format[..],
                &[name, "--"],
            ]
            .concat(),
        );
        let entry = |line: &str| {
            let (id, rest) = line.split_once(' ')?;
            let (selector, action) = rest.split_once(' ').unwrap_or((rest, ""));
            Some(ReflogEntry {
                id: id.into(),
                time: selector.rsplit_once('@')?.1.into(),
                action: action.into(),
            })
        };
        Ok(log.text()?.lines().filter_map(entry).collect())
    }

    /// The working trees that have a branch checked out, where git believes them to be.
    pub fn worktrees_on(&self, branch: &str) -> Result<Vec<PathBuf>> {
        let list = self.call(["worktree", "list", "--porcelain", "-z"]);
        let wanted = format!("branch {}", branch_ref(branch));
        let (mut found, mut folder) = (Vec::new(), None);
        for field in fields(&list.bytes()?) {
            if let Some(path) = field.strip_prefix(b"worktree ") {
                folder = Some(OsStr::from_bytes(path).into());
            } else if field == wanted.as_bytes() {
                found.extend(folder.take());
            }
        }
        Ok(found)
    }

    /// Commits in a format, which no setting for `git log` changes.
    pub fn log<'a>(&self, format: &str, which: impl IntoIterator<Item = &'a str>) -> Call {
        let log = self.call(["rev-list", "--no-commit-header", "--encoding=UTF-8"]);
        (which.into_iter()).fold(log.arg(format!("--format={format}")), Call::arg)
    }

    /// What `git ls-files` lists with these options.
    pub fn files(&self, options: &[&str]) -> Result<Vec<RepoPath>> {
        let list = self.call(["ls-files", "-z"].iter().chain(options));
        Ok(fields(&list.bytes()?).map(RepoPath::new).collect())
    }
}

pub fn branch_ref(branch: &str) -> String {
    format!("refs/heads/{branch}")
}

/// Whether this is the id that git gives to nothing.
pub fn is_null(id: &str) -> bool {
    id.bytes().all(|digit| digit == b'0')
}

/// Enough of an object's id for a person to read and git to find.
pub fn short(id: &str) -> &str {
    id.get(..12).unwrap_or(id)
}

/// Paths as the input of a command with `-z --stdin`.
fn names<'a>(paths: impl IntoIterator<Item = &'a RepoPath>) -> Vec<u8> {
    bstr::concat(paths.into_iter().flat_map(|path| [path.bytes(), b"\0"]))
}

/// The fields of `-z` output.
pub fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let fields = output.split(|byte| *byte == 0);
    fields.filter(|field| !field.is_empty())
}
