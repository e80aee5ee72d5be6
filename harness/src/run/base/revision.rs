//! The files of one commit of the project's repository, as a checkout of it would show them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{Seek, Write};
use std::ops::Bound;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use crate::error::{Context, Problem, Result};
use crate::run::git::{self, Git};

const LINK: &str = "120000";
const SUBMODULE: &str = "160000";
/// How many links one path may lead through.
const MOST_LINKS: usize = 16;

pub struct Revision<'a> {
    git: &'a Git,
    pub commit: String,
    /// By path from the top of the repository.
    entries: BTreeMap<PathBuf, Entry>,
}

struct Entry {
    mode: String,
    object: String,
}

/// What a set of paths leads to.
#[derive(Default)]
struct Listing<'a> {
    files: Vec<(PathBuf, &'a Entry)>,
    /// Submodules, and links that loop or lead out of the commit.
    unreachable: Vec<PathBuf>,
}

impl<'a> Revision<'a> {
    /// `None` if `name` names no commit.
    pub fn named(git: &'a Git, name: &str) -> Result<Option<Self>> {
        let resolve = |name: &str| {
            let found = git.run(&["rev-parse", "--verify", "--end-of-options", name]);
            found.map(|id| id.trim().to_str_lossy().into_owned())
        };
        // In two steps, since `:/TEXT` would take a suffix for more of its text.
        let Ok(commit) = resolve(name).and_then(|id| resolve(&format!("{id}^{{commit}}"))) else {
            return Ok(None);
        };
        let listed = git.run(&["ls-tree", "-r", "-z", "--full-tree", &commit])?;
        let entry = |record: &[u8]| {
            let (about, path) = record.split_once_str("\t")?;
            let about = about.to_str().ok()?;
            let entry = Entry {
                mode: about.split(' ').next()?.to_owned(),
                object: about.rsplit(' ').next()?.to_owned(),
            };
            Some((git::path(path).to_owned(), entry))
        };
        let entries = git::records(&listed, 0).map(entry).collect::<Option<_>>();
        Ok(Some(Self {
            git,
            commit,
            entries: entries.ok_or_else(|| Problem::new("cannot understand git ls-tree"))?,
        }))
    }

    pub fn has(&self, path: &Path) -> bool {
        self.entries.contains_key(path)
    }

    /// Writes the files at or under `paths` into `folder`, and returns the paths that it could not
    /// follow. A link is written as what it leads to, so nothing in `folder` leads out of it.
    pub fn copy_out(&self, paths: &[PathBuf], folder: &Path) -> Result<Vec<PathBuf>> {
        let mut listing = Listing::default();
        for path in paths {
            self.list(path, path, &[], &mut listing)?;
        }
        let scratch = tempfile::tempdir().context("cannot make a folder")?;
        let mut wanted = Vec::new();
        for (path, Entry { mode, object }) in listing.files {
            wanted.extend(format!("{mode} {object}\t").bytes());
            wanted.extend(path.as_os_str().as_bytes().iter().chain(&[0]));
        }
        let mut input = tempfile::tempfile().context("cannot make a file")?;
        let written = input.write_all(&wanted).and_then(|()| input.rewind());
        written.context("cannot write a file")?;

        // Through an index of its own, so that git runs its filters and fetches what a partial
        // clone lacks.
        let in_own_index = |args: &[&str]| {
            let settings = ["core.splitIndex=false", "core.hooksPath=/dev/null"];
            let settings = settings.map(|it| ["-c", it]).concat();
            let mut git = self.git.command(&[&settings, args].concat());
            git.env("GIT_INDEX_FILE", scratch.path().join("index"));
            git
        };
        git::output(in_own_index(&["update-index", "-z", "--index-info"]).stdin(input))?;
        let mut prefix = OsString::from("--prefix=");
        prefix.push(folder.join(""));
        git::output(in_own_index(&["checkout-index", "--all", "--force"]).arg(prefix))?;
        Ok(listing.unreachable)
    }

    /// Lists what is at or under `source` as if it were at `shown`. `through` are the links that
    /// led here.
    fn list<'s>(
        &'s self,
        source: &Path,
        shown: &Path,
        through: &[&Path],
        listing: &mut Listing<'s>,
    ) -> Result<()> {
        let above = source
            .ancestors()
            .filter_map(|it| self.entries.get_key_value(it));
        let after = (Bound::Excluded(source), Bound::Unbounded);
        let below = self.entries.range::<Path, _>(after);
        for (path, entry) in above.chain(below.take_while(|(it, _)| it.starts_with(source))) {
            let shown = joined(shown, path.strip_prefix(source).unwrap_or(Path::new("")));
            let rest = source.strip_prefix(path).unwrap_or(Path::new(""));
            match &*entry.mode {
                LINK if through.len() < MOST_LINKS && !through.contains(&&**path) => {
                    let before = listing.files.len();
                    if let Some(target) = self.target(path, entry)? {
                        let through = [through, &[path]].concat();
                        self.list(&joined(&target, rest), &shown, &through, listing)?;
                    }
                    if listing.files.len() == before {
                        listing.unreachable.push(shown);
                    }
                }
                LINK | SUBMODULE => listing.unreachable.push(shown),
                _ if rest.as_os_str().is_empty() => listing.files.push((shown, entry)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Where a link leads. `None` if that is outside the repository, or a folder that holds it.
    fn target(&self, link: &Path, entry: &Entry) -> Result<Option<PathBuf>> {
        let written = self.git.run(&["cat-file", "blob", &entry.object])?;
        let target = link.parent().and_then(|it| within(it, git::path(&written)));
        Ok(target.filter(|target| !link.starts_with(target)))
    }
}

/// Like `join`, with no slash at the end if `rest` is empty.
fn joined(path: &Path, rest: &Path) -> PathBuf {
    path.components().chain(rest.components()).collect()
}

/// `path`, which is relative to `folder`, from the top of the repository. `None` if it leaves that.
pub fn within(folder: &Path, path: &Path) -> Option<PathBuf> {
    let mut joined = folder.to_owned();
    for part in path.components() {
        match part {
            Component::Normal(name) => joined.push(name),
            Component::CurDir => {}
            Component::ParentDir if joined.pop() => {}
            _ => return None,
        }
    }
    Some(joined)
}
