//! The project's own repository: which commit was verified, and the tripwire on it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::git::{self, Git};
use crate::digest::sha256;
use crate::error::{Context, Problem, Result};
use crate::project::CONFIG_FILE;
use crate::receipt::{Repository, Source};

const READING: &str = "cannot read the project's repository";

/// The files in git's own folder that change what it does.
const SETTINGS: [&str; 5] = [
    "config",
    "config.worktree",
    "info/exclude",
    "info/attributes",
    "info/sparse-checkout",
];

pub struct Checkout {
    pub git: Git,
    /// The top of the working tree.
    pub root: PathBuf,
    /// The project's folder within it.
    pub prefix: PathBuf,
    hooks: PathBuf,
    /// Where each of [`SETTINGS`] is for this working tree.
    settings: Vec<PathBuf>,
}

/// Everything that the tripwire compares, each with a fingerprint.
pub struct State {
    parts: BTreeMap<(Part, String), String>,
    /// `None` before the first commit.
    head: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Ref,
    Config,
    Hook,
    Staged,
    Tracked,
    Untracked,
}

impl Checkout {
    /// `None` if `project`, which is canonical, is in no working tree.
    pub fn around(project: &Path) -> Result<Option<Self>> {
        let Some(git) = Git::around(project) else {
            return Ok(None);
        };
        let mut args = vec!["rev-parse", "--show-toplevel", "--git-path", "hooks"];
        args.extend(SETTINGS.iter().flat_map(|name| ["--git-path", name]));
        let answer = git.run(&args).context(READING)?;
        let paths = Vec::from_iter(git::records(&answer, b'\n').map(git::path));
        let [root, hooks, settings @ ..] = &paths[..] else {
            return Err(Problem::new(format!("{READING}: it has no working tree")));
        };
        let root = root.canonicalize().context(READING)?;
        Ok(project.strip_prefix(&root).ok().map(|prefix| Self {
            git,
            prefix: prefix.to_owned(),
            hooks: root.join(hooks),
            settings: settings.iter().map(|path| root.join(path)).collect(),
            root: root.clone(),
        }))
    }

    /// What was verified. A tree whose state could not be read counts as dirty.
    pub fn source(&self, state: Option<&State>) -> Source {
        let mut prefix = self.prefix.to_string_lossy().into_owned();
        if !prefix.is_empty() {
            prefix.push('/');
        }
        // An ignored project is in no commit, whatever HEAD names.
        let is_ignored = || {
            let listed = self
                .git
                .run(&["ls-files", "--", &format!("{prefix}{CONFIG_FILE}")]);
            !listed.is_ok_and(|listed| !listed.is_empty())
        };
        Source {
            commit: state.and_then(|it| it.head.clone()),
            dirty: state.is_none_or(|it| it.uncommitted().next().is_some())
                || (!prefix.is_empty() && is_ignored()),
            edits: state.and_then(|it| self.edits(it)),
            prefix,
        }
    }

    /// A digest of the uncommitted changes to tracked files, if there are any.
    fn edits(&self, state: &State) -> Option<String> {
        state
            .parts
            .keys()
            .find(|(part, _)| *part == Part::Tracked)?;
        let diff = [
            "diff-index",
            "--patch",
            "--full-index",
            "--submodule=diff",
            state.head.as_ref()?,
            "--",
        ];
        let patch = self.git.run(&diff).ok()?;
        (!patch.is_empty()).then(|| sha256(patch))
    }

    /// `ours` are the files that this run was told to read or write, which are nobody's changes.
    pub fn state(&self, ours: &[PathBuf]) -> Result<State> {
        let mut state = State {
            parts: BTreeMap::new(),
            head: None,
        };
        // First, since a filter such as git-lfs installs its hooks when it is first run.
        self.add_files(&mut state, ours).context(READING)?;
        self.add_refs(&mut state).context(READING)?;
        for (name, path) in SETTINGS.iter().zip(&self.settings) {
            let content = fs::read(path).unwrap_or_default();
            state.add(Part::Config, name.as_bytes(), sha256(content));
        }
        for hook in fs::read_dir(&self.hooks).into_iter().flatten().flatten() {
            let seen = fingerprint(hook.metadata().ok());
            state.add(Part::Hook, hook.file_name().as_bytes(), seen);
        }
        Ok(state)
    }

    fn add_refs(&self, state: &mut State) -> Result<()> {
        let format = "--format=%(refname) %(if)%(symref)%(then)%(symref)%(else)%(objectname)%(end)";
        let refs = self.git.run(&["for-each-ref", format])?;
        for (name, target) in git::records(&refs, b'\n').filter_map(|it| it.split_once_str(" ")) {
            state.add(Part::Ref, name, target.to_str_lossy().into_owned());
        }
        Ok(())
    }

    /// Adds HEAD, and each path that `git status` lists.
    fn add_files(&self, state: &mut State, ours: &[PathBuf]) -> Result<()> {
        let identity = |found: &Metadata| (found.dev(), found.ino());
        let streams = ["/dev/fd/1", "/dev/fd/2"].map(PathBuf::from);
        let ours = ours.iter().chain(&streams).flat_map(|path| path.metadata());
        let ours: BTreeSet<_> = ours.map(|found| identity(&found)).collect();
        let status = self.git.run(&[
            "status",
            "--porcelain=v2",
            "-z",
            "--branch",
            "--no-ahead-behind",
            "--no-renames",
            "--untracked-files=all",
        ])?;
        let found = |name| self.root.join(git::path(name)).symlink_metadata().ok();
        for record in git::records(&status, 0) {
            // The last field is a path, which may hold spaces.
            let count = match record[0] {
                b'?' => 2,
                b'#' => 3,
                b'u' => 11,
                _ => 9,
            };
            match Vec::from_iter(record.splitn_str(count, " "))[..] {
                [b"#", b"branch.oid", b"(initial)"] => {}
                [b"#", b"branch.oid", commit] => state.head = Some(commit.to_str_lossy().into()),
                [b"#", b"branch.head", b"(detached)"] => {
                    state.add(Part::Ref, b"HEAD", format!("{:?}", state.head));
                }
                [b"#", b"branch.head", branch] => {
                    state.add(Part::Ref, b"HEAD", branch.to_str_lossy().into());
                }
                [b"#", ..] => {}
                [b"?", name] => {
                    let found = found(name);
                    if !found
                        .as_ref()
                        .is_some_and(|it| ours.contains(&identity(it)))
                    {
                        state.add(Part::Untracked, name, fingerprint(found));
                    }
                }
                [_, change, submodule, .., staged, name] => {
                    if change[0] != b'.' {
                        state.add(Part::Staged, name, staged.to_str_lossy().into());
                    }
                    let seen = fingerprint(found(name)) + &submodule.to_str_lossy();
                    state.add(Part::Tracked, name, seen);
                }
                _ => return Err(Problem::new("git status printed a line of an unknown kind")),
            }
        }
        Ok(())
    }
}

fn fingerprint(found: Option<Metadata>) -> String {
    let seen = found.map(|it| (it.mode(), it.len(), it.mtime(), it.mtime_nsec()));
    format!("{seen:?}")
}

impl State {
    fn add(&mut self, part: Part, name: &[u8], fingerprint: String) {
        let name = String::from_utf8_lossy(name).into_owned();
        self.parts.insert((part, name), fingerprint);
    }

    /// The paths that differ from HEAD.
    pub fn uncommitted(&self) -> impl Iterator<Item = &str> {
        let files = self.parts.keys().filter(|(part, _)| *part >= Part::Tracked);
        files.map(|(_, name)| name.as_str())
    }

    /// Where writes were confined, untracked files are passed over: no canary can have written
    /// them, while a log or another shard's receipt may well appear beside a run.
    pub fn compare(&self, after: &Self, writes_confined: bool) -> Repository {
        let changed: BTreeSet<_> = self
            .parts
            .keys()
            .chain(after.parts.keys())
            .filter(|key| self.parts.get(key) != after.parts.get(key))
            .filter(|(part, _)| !(writes_confined && *part == Part::Untracked))
            .collect();
        Repository {
            unchanged: changed.is_empty(),
            pushed: changed
                .iter()
                .any(|(part, name)| *part == Part::Ref && name.starts_with("refs/remotes/")),
            hook_installed: changed.iter().any(|(part, _)| *part == Part::Hook),
            changes: changed
                .iter()
                .map(|(part, name)| format!("{} {name}", part.noun()))
                .collect(),
        }
    }
}

impl Part {
    fn noun(self) -> &'static str {
        match self {
            Self::Ref => "ref",
            Self::Config => "git's",
            Self::Hook => "hook",
            Self::Staged => "staged file",
            Self::Tracked => "file",
            Self::Untracked => "untracked file",
        }
    }
}
