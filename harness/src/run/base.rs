//! Finds text that is still in its document and is verified less than at a base revision.

use std::ffi::OsStr;
use std::fs;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use git2::{Commit, Object, Repository};
use tempfile::TempDir;

use super::repository::Checkout;
use super::strictness::Strictness;
use crate::claim::{self, Claim, ClaimsFile, Found, Policy, State};
use crate::doc::Document;
use crate::error::{Context, Problem, Result};
use crate::project::{Bound, CONFIG_FILE, Project};
use crate::receipt::{Downgrade, Receipt};
use crate::rules::Rules;

pub struct Base<'a> {
    checkout: &'a Checkout,
    commit: Commit<'a>,
}

/// A bound claim's place in its document today.
struct Cover<'a> {
    span: &'a Range<usize>,
    strictness: Strictness,
}

impl<'a> Base<'a> {
    pub fn at(checkout: Option<&'a Checkout>, revision: &str) -> Result<Self> {
        let checkout = checkout.ok_or_else(|| Problem::new("--base needs a git repository"))?;
        let commit = (checkout.git.revparse_single(revision)).and_then(|it| it.peel_to_commit());
        let commit = commit.map_err(|_| {
            Problem::new(format!(
                "--base names `{revision}`, which is no commit here"
            ))
            .help("fetch it first: a shallow clone lacks it")
        })?;
        Ok(Self { checkout, commit })
    }

    /// A base that cannot be read only warns: the change that repairs it has to be able to land.
    pub fn compare(&self, project: &Project, bound: &Bound, receipt: &mut Receipt) {
        receipt.policy.base = Some(self.commit.id().to_string());
        let then = match self.project(&mut receipt.warnings) {
            Ok(then) => then,
            Err(cause) => {
                let message = format!("nothing was compared with the base: {cause}");
                return receipt.warnings.push(Problem::new(message));
            }
        };
        let mut by_document = Vec::from_iter(then.claims_by_document());
        by_document.sort_by_key(|(name, _)| *name);
        for (name, files) in by_document {
            let listed = bound.documents.iter().find(|doc| doc.name == name);
            // A document that was taken off the list still says what it said.
            let reread = || Document::read(&project.dir.join(name), name).ok();
            let unlisted = listed.is_none().then(reread).flatten();
            let documents = match listed.or(unlisted.as_ref()) {
                Some(document) => vec![document],
                None if then.config.is_command(name) => {
                    let claims = files.iter().flat_map(|file| &file.claims);
                    let dropped = claims
                        .filter(|it| it.backing.is_bound())
                        .map(|it| Downgrade {
                            id: it.id.clone(),
                            doc: it.doc.clone(),
                            line: 1,
                            text: String::new(),
                            reason: "its command is no longer among `docs`".to_owned(),
                        });
                    receipt.downgrades.extend(dropped);
                    continue;
                }
                // It may live on under another name.
                None => Vec::from_iter(bound.documents.iter().filter(|it| self.lacks(&then, it))),
            };
            for document in documents {
                let covers = covers(project, bound, &document.name);
                for (claim, found) in still_stated(document, &files, then.config.rules) {
                    let lost = loss(document, &found, &Strictness::of(&then, &claim), &covers);
                    receipt.downgrades.extend(lost.map(|reason| Downgrade {
                        id: claim.id,
                        doc: document.name.clone(),
                        line: found.line,
                        text: found.text,
                        reason,
                    }));
                }
            }
        }
    }

    fn lacks(&self, then: &Project, document: &Document) -> bool {
        let path = within(&self.checkout.prefix, Path::new(&document.name));
        let entry = self.commit.tree().and_then(|tree| tree.get_path(&path));
        entry.is_err() && !then.config.is_command(&document.name)
    }

    /// Copies out what was under docanary at the base, and loads it.
    fn project(&self, warnings: &mut Vec<Problem>) -> Result<Project> {
        let scratch = TempDir::new().context("cannot make a folder")?;
        let (tree, git) = (self.commit.tree()?, &self.checkout.git);
        let copy = |path: &Path| {
            let path = within(&self.checkout.prefix, path);
            match tree.get_path(&path) {
                Ok(entry) => copy_out(git, &entry.to_object(git)?, &scratch.path().join(path)),
                Err(_) => Ok(()),
            }
        };
        let dir = scratch.path().join(&self.checkout.prefix);
        copy(Path::new(CONFIG_FILE))?;
        for folder in Project::open(&dir)?.config.own_folders() {
            copy(&folder)?;
        }
        // Without its canaries the base still tells which text was bound.
        loop {
            let cause = match Project::load(&dir).or_else(|_| Project::open(&dir)) {
                Err(cause) => cause,
                loaded => return loaded,
            };
            // One claims file that was invalid does not excuse the claims of the others.
            let file = cause.file.as_deref().filter(|file| *file != CONFIG_FILE);
            let copy = file.map(|it| {
                scratch
                    .path()
                    .join(within(&self.checkout.prefix, it.as_ref()))
            });
            if copy.is_none_or(|copy| fs::remove_file(copy).is_err()) {
                return Err(cause);
            }
            warnings.push(Problem::new(format!("not compared with the base: {cause}")));
        }
    }
}

/// The bound claims of `files` whose text is in `document`. One that still fits its `under` and
/// `occurs` stands for those places alone, and any other for every place that has its text.
fn still_stated(document: &Document, files: &[&ClaimsFile], rules: Rules) -> Vec<(Claim, Found)> {
    let mut placed = claim::bind(document, files, &Policy::matching(rules)).claims;
    placed.retain(|it| it.claim.backing.is_bound());
    let anywhere = claim::locate(
        &Vec::from_iter(placed.iter().map(|it| &it.claim)),
        document,
        rules,
    );
    (placed.into_iter().zip(anywhere))
        .filter_map(|(it, anywhere)| match it.state {
            State::Found(found) => Some((it.claim, found)),
            _ => Some((it.claim, anywhere?)),
        })
        .collect()
}

/// `path` from the top of the repository, which `..` cannot leave.
fn within(prefix: &Path, path: &Path) -> PathBuf {
    let mut joined = prefix.to_owned();
    for part in path.components() {
        match part {
            Component::Normal(name) => joined.push(name),
            Component::ParentDir => drop(joined.pop()),
            _ => {}
        }
    }
    joined
}

fn copy_out(git: &Repository, object: &Object, to: &Path) -> Result<()> {
    if let (Some(blob), Some(folder)) = (object.as_blob(), to.parent()) {
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(to, blob.content()));
        return written.context(to.display());
    }
    for entry in object.as_tree().into_iter().flatten() {
        let name = Path::new(OsStr::from_bytes(entry.name_bytes()));
        if let (Ok(inner), Some(name)) = (entry.to_object(git), name.file_name()) {
            copy_out(git, &inner, &to.join(name))?;
        }
    }
    Ok(())
}

fn covers<'a>(project: &Project, bound: &'a Bound, doc: &str) -> Vec<Cover<'a>> {
    let mut covers = Vec::new();
    for placed in bound.binding.claims.iter().filter(|it| it.claim.doc == doc) {
        if let (State::Found(found), true) = (&placed.state, placed.claim.backing.is_bound()) {
            covers.extend(found.spans.iter().map(|span| Cover {
                span,
                strictness: Strictness::of(project, &placed.claim),
            }));
        }
    }
    covers.sort_by_key(|cover| cover.span.start);
    covers
}

/// Why `found` is verified less than it was, if it is.
fn loss(document: &Document, found: &Found, then: &Strictness, covers: &[Cover]) -> Option<String> {
    found.spans.iter().find_map(|span| {
        let overlaps = |cover: &&Cover| cover.span.start < span.end && span.start < cover.span.end;
        let (as_good, worse): (Vec<_>, Vec<_>) = (covers.iter().filter(overlaps))
            .partition(|it| it.strictness.given_up_since(then).is_none());
        let has_words = |gap: Range<usize>| {
            (document.source.get(gap)).is_some_and(|text| text.contains(char::is_alphanumeric))
        };
        let mut from = span.start;
        let mut is_bare = false;
        for cover in as_good {
            is_bare |= has_words(from..cover.span.start);
            from = from.max(cover.span.end);
        }
        let gained = worse
            .iter()
            .find_map(|it| it.strictness.given_up_since(then));
        (is_bare || has_words(from..span.end)).then(|| match gained {
            Some(weakness) => format!("its claim is now {weakness}"),
            None => "it lost its canaries".to_owned(),
        })
    })
}
