//! The project's own repository: which commit was verified, and the tripwire on it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use git2::{ErrorCode, Status, StatusOptions};

use crate::error::{Context, Result};
use crate::receipt::{Repository, Source};
use crate::sandbox::forget_callers_git_settings;

const READING: &str = "cannot read the project's repository";

pub struct Checkout {
    pub git: git2::Repository,
    /// The project's folder within the repository.
    pub prefix: PathBuf,
    root: PathBuf,
    /// Files that this run was told to read or write, and where its output goes.
    ours: Vec<PathBuf>,
}

/// Everything that the tripwire compares, each with a fingerprint.
pub struct State(BTreeMap<(Part, String), String>);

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
    /// `None` if `project` is in no working tree.
    pub fn around(project: &Path, ours: &[PathBuf]) -> Result<Option<Self>> {
        let callers_ignore_rules = forget_callers_git_settings();
        let git = match git2::Repository::discover(project) {
            Err(cause) if cause.code() == ErrorCode::NotFound => return Ok(None),
            opened => opened.context(READING)?,
        };
        let Some(root) = git.workdir() else {
            return Ok(None);
        };
        git.add_ignore_rule(callers_ignore_rules).context(READING)?;
        let root = root.canonicalize().context(READING)?;
        let project = project.canonicalize().context(READING)?;
        let streams = ["/dev/fd/1", "/dev/fd/2"].map(PathBuf::from);
        Ok(project.strip_prefix(&root).ok().map(|prefix| Self {
            git,
            prefix: prefix.to_owned(),
            root: root.clone(),
            ours: [ours, &streams].concat(),
        }))
    }

    /// A tree whose state could not be read counts as dirty.
    pub fn source(&self, state: Option<&State>) -> Source {
        let head = self.git.head().ok().and_then(|head| head.target());
        let mut prefix = self.prefix.to_string_lossy().into_owned();
        if !prefix.is_empty() {
            prefix.push('/');
        }
        Source {
            commit: head.map(|commit| commit.to_string()),
            // An ignored project is in no commit, whatever HEAD names.
            dirty: state.is_none_or(|it| it.uncommitted().next().is_some())
                || (!prefix.is_empty() && self.git.is_path_ignored(&prefix).unwrap_or(true)),
            prefix,
        }
    }

    pub fn state(&self) -> Result<State> {
        let mut state = State(BTreeMap::new());
        self.add_refs(&mut state).context(READING)?;
        self.add_settings(&mut state).context(READING)?;
        self.add_files(&mut state).context(READING)?;
        Ok(state)
    }

    fn add_refs(&self, state: &mut State) -> std::result::Result<(), git2::Error> {
        let head = self.git.find_reference("HEAD");
        for reference in self.git.references()?.chain([head]) {
            let reference = reference?;
            let target = (reference.target(), reference.symbolic_target_bytes());
            state.add(Part::Ref, reference.name_bytes(), format!("{target:?}"));
        }
        Ok(())
    }

    fn add_settings(&self, state: &mut State) -> std::result::Result<(), git2::Error> {
        let shared = self.git.commondir();
        for name in ["config", "info/exclude", "info/attributes"] {
            let content = fs::read(shared.join(name)).unwrap_or_default();
            state.add(Part::Config, name.as_bytes(), hex::encode(content));
        }
        let hooks = match self.git.config()?.get_path("core.hooksPath") {
            Ok(folder) => self.root.join(folder),
            Err(_) => shared.join("hooks"),
        };
        for hook in fs::read_dir(hooks).into_iter().flatten().flatten() {
            let seen = fingerprint(hook.metadata().ok());
            state.add(Part::Hook, hook.file_name().as_bytes(), seen);
        }
        Ok(())
    }

    fn add_files(&self, state: &mut State) -> std::result::Result<(), git2::Error> {
        let identity = |found: &Metadata| (found.dev(), found.ino());
        let ours = self.ours.iter().filter_map(|path| path.metadata().ok());
        let ours: Vec<_> = ours.map(|found| identity(&found)).collect();
        let mut options = StatusOptions::new();
        options.include_untracked(true).recurse_untracked_dirs(true);
        for entry in self.git.statuses(Some(&mut options))?.iter() {
            let name = entry.path_bytes();
            let path = self.root.join(std::ffi::OsStr::from_bytes(name));
            let found = path.symlink_metadata().ok();
            if let Some(staged) = entry.head_to_index().map(|change| change.new_file()) {
                state.add(Part::Staged, name, format!("{:?}", staged.id()));
            }
            if entry.status() != Status::WT_NEW {
                state.add(Part::Tracked, name, fingerprint(found));
            } else if !found
                .as_ref()
                .is_some_and(|it| ours.contains(&identity(it)))
            {
                state.add(Part::Untracked, name, fingerprint(found));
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
        self.0.insert((part, name), fingerprint);
    }

    /// The paths that differ from HEAD.
    pub fn uncommitted(&self) -> impl Iterator<Item = &str> {
        let files = self.0.keys().filter(|(part, _)| *part >= Part::Tracked);
        files.map(|(_, name)| name.as_str())
    }

    /// Where writes were confined, untracked files are passed over: no canary can have written
    /// them, while a log or another shard's receipt may well appear beside a run.
    pub fn compare(&self, after: &Self, writes_confined: bool) -> Repository {
        let changed: BTreeSet<_> = (self.0.keys().chain(after.0.keys()))
            .filter(|key| self.0.get(key) != after.0.get(key))
            .filter(|(part, _)| !(writes_confined && *part == Part::Untracked))
            .collect();
        Repository {
            unchanged: changed.is_empty(),
            pushed: (changed.iter())
                .any(|(part, name)| *part == Part::Ref && name.starts_with("refs/remotes/")),
            hook_installed: changed.iter().any(|(part, _)| *part == Part::Hook),
            changes: (changed.iter())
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
