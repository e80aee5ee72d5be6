//! The facts of a git repository, read with libgit2 and never with the git program.

use std::collections::HashSet;
use std::path::Path;

use git2::{
    Diff, ErrorCode, IndexEntryExtendedFlag, Object, ObjectType, Oid, Repository, Sort,
    StatusOptions,
};

use crate::error::{Problem, Result};
use crate::sandbox::forget_callers_git_settings;

pub struct Repo(Repository);

impl From<git2::Error> for Problem {
    fn from(cause: git2::Error) -> Self {
        Self::new(cause.message())
    }
}

impl Repo {
    /// The repository at this very path. A folder inside one is not one.
    pub fn open(path: &Path) -> Result<Self> {
        forget_callers_git_settings();
        match Repository::open(path) {
            Err(cause) if cause.code() == ErrorCode::NotFound => Err(Problem::new("no repository")),
            opened => Ok(Self(opened?)),
        }
    }

    /// How many commits a revision or a range `A..B` has.
    pub fn commits(&self, revision: &str) -> Result<usize> {
        Ok(self.history(revision, Sort::NONE)?.len())
    }

    /// Newest first.
    pub fn subjects(&self, revision: &str) -> Result<Vec<String>> {
        let subject = |id| {
            Ok(text(
                self.0.find_commit(id)?.summary_bytes().unwrap_or_default(),
            ))
        };
        let history = self.history(revision, Sort::TOPOLOGICAL | Sort::TIME)?;
        history.into_iter().map(subject).collect()
    }

    fn history(&self, revision: &str, order: Sort) -> Result<Vec<Oid>> {
        let named = self.0.revparse(revision)?;
        if named.mode().is_merge_base() {
            return Err(Problem::new("`A...B` is not supported; use `A..B`"));
        }
        let commit = |end: &Object| end.peel_to_commit().map(|commit| commit.id());
        let mut walk = self.0.revwalk()?;
        walk.set_sorting(order)?;
        if let Some(tip) = named.to().or(named.from()) {
            walk.push(commit(tip)?)?;
        }
        if let (Some(base), Some(_)) = (named.from(), named.to()) {
            walk.hide(commit(base)?)?;
        }
        Ok(walk.collect::<std::result::Result<_, _>>()?)
    }

    /// The id of a revision's tree.
    pub fn tree(&self, revision: &str) -> Result<String> {
        let tree = self.0.revparse_single(revision)?.peel_to_tree()?;
        Ok(tree.id().to_string())
    }

    /// Staged, changed and untracked paths. Only the repository's own ignore rules count.
    pub fn dirty(&self) -> Result<Vec<String>> {
        let mut options = StatusOptions::new();
        options.include_untracked(true).recurse_untracked_dirs(true);
        let statuses = self.0.statuses(Some(&mut options))?;
        // libgit2 takes what a sparse checkout leaves out for deleted.
        let is_left_out =
            |flags| IndexEntryExtendedFlag::from_bits_truncate(flags).is_skip_worktree();
        let index = self.0.index()?;
        let left_out = index.iter().filter(|it| is_left_out(it.flags_extended));
        let left_out: HashSet<_> = left_out.map(|entry| entry.path).collect();
        let changed = statuses.iter().filter(|it| {
            it.status() != git2::Status::WT_DELETED || !left_out.contains(it.path_bytes())
        });
        Ok(changed.map(|it| text(it.path_bytes())).collect())
    }

    pub fn remotes(&self) -> Result<Vec<String>> {
        Ok(self.0.remotes()?.iter_bytes().map(text).collect())
    }

    /// How many working trees there are, with the main one.
    pub fn worktrees(&self) -> Result<usize> {
        Ok(1 + self.0.worktrees()?.len())
    }

    /// `None` if HEAD is detached.
    pub fn branch(&self) -> Result<Option<String>> {
        let head = self.0.find_reference("HEAD")?;
        let name = |full: &[u8]| text(full.strip_prefix(b"refs/heads/").unwrap_or(full));
        Ok(head.symbolic_target_bytes().map(name))
    }

    pub fn staged(&self) -> Result<Vec<String>> {
        let head = match self.0.head() {
            Err(cause) if cause.code() == ErrorCode::UnbornBranch => None,
            head => Some(head?.peel_to_tree()?),
        };
        let index = self.0.index()?;
        let mut staged = paths(
            &self
                .0
                .diff_tree_to_index(head.as_ref(), Some(&index), None)?,
        );
        // `git add -N` puts a name in the index and stages nothing.
        let is_intent =
            |flags| IndexEntryExtendedFlag::from_bits_truncate(flags).is_intent_to_add();
        for entry in index.iter().filter(|it| is_intent(it.flags_extended)) {
            staged.retain(|path| path.as_bytes() != entry.path);
        }
        Ok(staged)
    }

    /// The paths that a commit changed from its first parent. A rename is both of its paths.
    pub fn changed(&self, revision: &str) -> Result<Vec<String>> {
        let commit = self.0.revparse_single(revision)?.peel_to_commit()?;
        let before = commit.parents().next().map(|it| it.tree()).transpose()?;
        let after = commit.tree()?;
        let diff = self
            .0
            .diff_tree_to_tree(before.as_ref(), Some(&after), None)?;
        Ok(paths(&diff))
    }

    /// Whether some blob that a ref or HEAD reaches passes this test.
    pub fn any_blob(&self, test: impl Fn(&[u8]) -> bool) -> Result<bool> {
        let mut waiting = Vec::new();
        for reference in self.0.references()?.chain([self.0.find_reference("HEAD")]) {
            waiting.extend(reference?.target());
        }
        let mut seen = HashSet::new();
        while let Some(id) = waiting.pop() {
            if !seen.insert(id) {
                continue;
            }
            let object = self.0.find_object(id, None)?;
            if let Some(commit) = object.as_commit() {
                waiting.extend(commit.parent_ids().chain([commit.tree_id()]));
            } else if let Some(tree) = object.as_tree() {
                let own = tree
                    .iter()
                    .filter(|it| it.kind() != Some(ObjectType::Commit));
                waiting.extend(own.map(|entry| entry.id()));
            } else if let Some(tag) = object.as_tag() {
                waiting.push(tag.target_id());
            } else if let Some(blob) = object.as_blob()
                && test(blob.content())
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn paths(diff: &Diff) -> Vec<String> {
    let named = diff.deltas().filter_map(|it| it.new_file().path_bytes());
    let mut paths: Vec<_> = named.map(text).collect();
    paths.dedup();
    paths
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
