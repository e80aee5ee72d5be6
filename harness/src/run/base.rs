//! Finds text that is still in its document and is verified less than at a base revision.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use git2::{Commit, Object, Repository};
use tempfile::TempDir;

use super::repository::Checkout;
use crate::canary::Os;
use crate::claim::{self, Backing, Claim, Found, State};
use crate::doc::Document;
use crate::error::{Context, Problem, Result};
use crate::project::{Bound, CONFIG_FILE, Project};
use crate::receipt::{Downgrade, Receipt};

pub struct Base<'a> {
    checkout: &'a Checkout,
    commit: Commit<'a>,
}

/// The ways in which a bound claim falls short of a controlled pass on any system.
type Weaknesses = BTreeSet<String>;

/// A bound claim's place in its document today.
struct Cover<'a> {
    span: &'a Range<usize>,
    weaknesses: Weaknesses,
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
        let then = match self.project() {
            Ok(then) => then,
            Err(cause) => {
                let message = format!("nothing was compared with the base: {cause}");
                return receipt.warnings.push(Problem::new(message));
            }
        };
        let mut by_document = BTreeMap::<_, Vec<_>>::new();
        for claim in then.all_claims().filter(|it| it.backing.is_bound()) {
            by_document.entry(&claim.doc).or_default().push(claim);
        }
        for (name, claims) in by_document {
            let listed = bound.documents.iter().find(|doc| doc.name == *name);
            // A document that was taken off the list still says what it said.
            let reread = || Document::read(&project.dir.join(name), name).ok();
            let unlisted = listed.is_none().then(reread).flatten();
            let Some(document) = listed.or(unlisted.as_ref()) else {
                if then.config.is_command(name) {
                    let reason = "its command is no longer among `docs`";
                    let dropped = claims.iter().map(|it| downgrade(it, 1, "", reason.into()));
                    receipt.downgrades.extend(dropped);
                }
                continue;
            };
            let covers = covers(project, bound, name);
            for (claim, found) in claims.iter().zip(claim::locate(&claims, document)) {
                let Some(found) = found else { continue };
                let lost = loss(document, &found, &weaknesses(&then, claim), &covers);
                let lost = lost.map(|reason| downgrade(claim, found.line, &found.text, reason));
                receipt.downgrades.extend(lost);
            }
        }
    }

    /// Copies out what was under docanary at the base, and loads it.
    fn project(&self) -> Result<Project> {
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
        let root = Project::open(&dir)?.config.root;
        for folder in ["claims", "canaries", "fixtures"] {
            copy(&root.join(folder))?;
        }
        // Without its canaries the base still tells which text was bound.
        Project::load(&dir).or_else(|_| Project::open(&dir))
    }
}

fn downgrade(claim: &Claim, line: usize, text: &str, reason: String) -> Downgrade {
    Downgrade {
        id: claim.id.clone(),
        doc: claim.doc.clone(),
        line,
        text: text.to_owned(),
        reason,
    }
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
                weaknesses: weaknesses(project, &placed.claim),
            }));
        }
    }
    covers.sort_by_key(|cover| cover.span.start);
    covers
}

fn weaknesses(project: &Project, claim: &Claim) -> Weaknesses {
    let mut found = Weaknesses::new();
    let has_none = |subjects: &Option<Vec<String>>| {
        (subjects.as_ref()).map_or(project.config.subjects.is_empty(), Vec::is_empty)
    };
    let mut uncontrolled = matches!(claim.backing, Backing::Tests(_));
    let mut optional = false;
    match &claim.backing {
        Backing::Example(it) => {
            uncontrolled = it.uncontrolled.is_some() || has_none(&it.subjects);
            let mut fixture = it
                .fixture
                .iter()
                .flat_map(|name| project.library.fixtures.get(name));
            optional = fixture.any(|fixture| fixture.context.optional.is_some());
        }
        Backing::Canaries(names) => {
            for canary in names.iter().flat_map(|name| project.library.canary(name)) {
                optional |= canary.context.optional.is_some();
                uncontrolled |= canary.uncontrolled.is_some()
                    || (has_none(&canary.subjects) && canary.controls.is_empty());
                let left_out = [Os::Linux, Os::Macos].into_iter();
                let left_out =
                    left_out.filter(|os| !canary.os.is_empty() && !canary.os.contains(os));
                found.extend(left_out.map(|os| format!("not run on {}", os.name())));
            }
        }
        _ => {}
    }
    found.extend(uncontrolled.then(|| "`uncontrolled`".to_owned()));
    found.extend(optional.then(|| "`optional`".to_owned()));
    found.extend(claim.known.as_ref().map(|_| "`known`".to_owned()));
    found
}

/// Why `found` is verified less than it was, if it is.
fn loss(document: &Document, found: &Found, then: &Weaknesses, covers: &[Cover]) -> Option<String> {
    found.spans.iter().find_map(|span| {
        let overlaps = |cover: &&Cover| cover.span.start < span.end && span.start < cover.span.end;
        let (as_good, worse): (Vec<_>, Vec<_>) =
            (covers.iter().filter(overlaps)).partition(|it| it.weaknesses.is_subset(then));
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
            .find_map(|it| it.weaknesses.difference(then).next());
        (is_bare || has_words(from..span.end)).then(|| match gained {
            Some(weakness) => format!("its claim is now {weakness}"),
            None => "it lost its canaries".to_owned(),
        })
    })
}
