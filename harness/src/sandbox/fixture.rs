//! Builds a fixture's repositories once, and lays a copy out in each sandbox.

use std::error::Error;
use std::ffi::OsStr;
use std::fs::{self, Metadata};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use git2::{Config, Index, IndexEntry, IndexTime, Oid, Repository};
use git2::{RepositoryInitOptions, Signature, Time};
use walkdir::WalkDir;

use super::Entry;
use super::environment::{BRANCH, GIT_EMAIL, GIT_NAME};
use super::folder::{HOME, ORIGIN, REPO};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// 2020-01-01. With fixed dates a fixture's commits have the same ids in every run.
const FIRST_COMMIT_TIME: i64 = 1_577_836_800;

/// The files and commits of a fixture: what a sandbox's working folder starts as.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub name: String,
    /// Oldest first, on `main`. With none, the folder is not a repository.
    pub commits: Vec<Commit>,
    /// Written after the commits and left uncommitted.
    pub files: Vec<Entry>,
    /// Whether there is a bare `origin` with `main` pushed to it.
    pub remote: bool,
}

/// Files written over those of the commit before.
#[derive(Clone, Debug)]
pub struct Commit {
    pub message: String,
    pub files: Vec<Entry>,
}

/// A fixture with its git folders in memory. Building them for each sandbox was measured to take
/// half as much processor time again, for a canary that does little.
pub struct Template {
    fixture: Arc<Layout>,
    /// Relative to the sandbox, parents first. A folder has no bytes.
    git_files: Vec<(PathBuf, Option<Vec<u8>>)>,
    /// Each path in the last commit, with its blob.
    tracked: Vec<(PathBuf, Oid)>,
}

impl Template {
    /// Works in `scratch`, an empty folder that is not needed afterwards.
    pub fn build(fixture: &Arc<Layout>, scratch: &Path) -> Outcome<Self> {
        let mut template = Self {
            fixture: fixture.clone(),
            git_files: Vec::new(),
            tracked: Vec::new(),
        };
        if fixture.commits.is_empty() {
            return Ok(template);
        }
        let work = scratch.join(REPO);
        let repository = init(&work, false)?;
        let index = commit_all(fixture, &repository, &work)?;
        let listed = |entry: IndexEntry| (OsStr::from_bytes(&entry.path).into(), entry.id);
        template.tracked = index.iter().map(listed).collect();
        if fixture.remote {
            push(&repository, &init(&scratch.join(ORIGIN), true)?)?;
            template.remember(scratch, &scratch.join(ORIGIN))?;
        }
        template.remember(scratch, &work.join(".git"))?;
        Ok(template)
    }

    fn remember(&mut self, scratch: &Path, git_folder: &Path) -> Outcome<()> {
        for found in WalkDir::new(git_folder) {
            let found = found?;
            let path = found.path();
            // These are libgit2's own, and a canary that lists the hooks should find none.
            if path.ends_with("hooks/README.sample") || path.ends_with("description") {
                continue;
            }
            let bytes = found.file_type().is_file().then(|| fs::read(path));
            self.git_files
                .push((path.strip_prefix(scratch)?.into(), bytes.transpose()?));
        }
        Ok(())
    }

    /// Fills the sandbox at `root`, whose working folder exists and is empty.
    pub fn lay_out(&self, root: &Path) -> Outcome<()> {
        let work = root.join(REPO);
        for commit in &self.fixture.commits {
            write(&commit.files, &work)?;
        }
        for (path, bytes) in &self.git_files {
            match bytes {
                Some(bytes) => fs::write(root.join(path), bytes)?,
                None => fs::create_dir(root.join(path))?,
            }
        }
        if !self.git_files.is_empty() {
            self.write_index(&work)?;
            if self.fixture.remote {
                Config::open(&work.join(".git/config"))?
                    .set_str("remote.origin.url", &root.join(ORIGIN).to_string_lossy())?;
            }
        }
        write(&self.fixture.files, &work)
    }

    /// A copied index would describe other inodes, and git's plumbing would see every file as
    /// changed.
    fn write_index(&self, work: &Path) -> Outcome<()> {
        let mut index = Index::open(&work.join(".git/index"))?;
        for (path, blob) in &self.tracked {
            let found = fs::symlink_metadata(work.join(path))?;
            index.add(&index_entry(path, *blob, &found))?;
        }
        Ok(index.write()?)
    }
}

fn write(entries: &[Entry], work: &Path) -> Outcome<()> {
    for entry in entries {
        let target = match entry.path.strip_prefix("~") {
            Ok(in_home) => work.with_file_name(HOME).join(in_home),
            Err(_) => work.join(&entry.path),
        };
        entry
            .create(&target)
            .map_err(|cause| format!("{}: {cause}", entry.path.display()))?;
    }
    Ok(())
}

fn init(path: &Path, bare: bool) -> Outcome<Repository> {
    let mut options = RepositoryInitOptions::new();
    options
        .bare(bare)
        .external_template(false)
        .initial_head(BRANCH);
    Ok(Repository::init_opts(path, &options)?)
}

/// Stores every file byte for byte: no ignore rule or attribute applies.
fn commit_all(fixture: &Layout, repository: &Repository, work: &Path) -> Outcome<Index> {
    let mut index = Index::new()?;
    let mut parent = None;
    for (commit, time) in fixture.commits.iter().zip(FIRST_COMMIT_TIME..) {
        write(&commit.files, work)?;
        for entry in &commit.files {
            let path = work.join(&entry.path);
            let found = fs::symlink_metadata(&path)?;
            let bytes = match found.file_type() {
                kind if kind.is_dir() => continue,
                kind if kind.is_symlink() => fs::read_link(&path)?.into_os_string().into_vec(),
                _ => fs::read(&path)?,
            };
            index.add(&index_entry(&entry.path, repository.blob(&bytes)?, &found))?;
        }
        let tree = repository.find_tree(index.write_tree_to(repository)?)?;
        let author = Signature::new(GIT_NAME, GIT_EMAIL, &Time::new(time, 0))?;
        let message = git2::message_prettify(&commit.message, None)?;
        let parents = Vec::from_iter(&parent);
        let id = repository.commit(Some("HEAD"), &author, &author, &message, &tree, &parents)?;
        parent = Some(repository.find_commit(id)?);
    }
    Ok(index)
}

/// Leaves both as `git push -u origin main` would. The address is set in each copy.
fn push(repository: &Repository, origin: &Repository) -> Outcome<()> {
    let (ours, theirs) = (repository.odb()?, origin.odb()?);
    let mut objects = Vec::new();
    ours.foreach(|id| {
        objects.push(*id);
        true
    })?;
    for id in objects {
        let object = ours.read(id)?;
        theirs.write(object.kind(), object.data())?;
    }
    let tip = repository.refname_to_id("HEAD")?;
    let branch = format!("refs/heads/{BRANCH}");
    origin.reference(&branch, tip, true, "push")?;
    repository.reference(&format!("refs/remotes/origin/{BRANCH}"), tip, true, "push")?;
    let mut config = repository.config()?;
    config.set_str("remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*")?;
    config.set_str(&format!("branch.{BRANCH}.remote"), "origin")?;
    config.set_str(&format!("branch.{BRANCH}.merge"), &branch)?;
    Ok(())
}

/// The index holds only the low 32 bits of each number.
fn index_entry(path: &Path, id: Oid, found: &Metadata) -> IndexEntry {
    let time = |seconds: i64, nanos: i64| IndexTime::new(seconds as i32, nanos as u32);
    let path: PathBuf = path
        .components()
        .filter(|part| *part != Component::CurDir)
        .collect();
    IndexEntry {
        ctime: time(found.ctime(), found.ctime_nsec()),
        mtime: time(found.mtime(), found.mtime_nsec()),
        dev: found.dev() as u32,
        ino: found.ino() as u32,
        mode: match found.mode() {
            _ if found.is_symlink() => 0o120_000,
            mode if mode & 0o100 != 0 => 0o100_755,
            _ => 0o100_644,
        },
        uid: found.uid(),
        gid: found.gid(),
        file_size: found.len() as u32,
        id,
        flags: 0,
        flags_extended: 0,
        path: path.into_os_string().into_vec(),
    }
}
