//! Asks git what a project's documents were. Without git or a repository there is no history.

use std::cell::OnceCell;
use std::path::Path;
use std::process::{Command, Stdio};

use super::Project;
use crate::doc::Document;

/// How many commits that changed a document are looked behind.
const COMMITS: &str = "--max-count=20";

/// The revisions that hold a document's earlier versions. Git is asked only once they are wanted.
pub struct History<'a> {
    project: &'a Project,
    doc: &'a str,
    revisions: OnceCell<Vec<String>>,
}

impl<'a> History<'a> {
    pub fn new(project: &'a Project, doc: &'a str) -> Self {
        let revisions = OnceCell::new();
        Self {
            project,
            doc,
            revisions,
        }
    }

    /// `HEAD`, and then the parent of each commit that changed the document, newest first.
    pub fn revisions(&self) -> &[String] {
        self.revisions.get_or_init(|| {
            let arguments = ["rev-list", COMMITS, "HEAD", "--", self.doc];
            let listed = git(&self.project.dir, &arguments).unwrap_or_default();
            let listed = String::from_utf8_lossy(&listed);
            let parents = listed.lines().map(|commit| format!("{commit}^"));
            let head = (!listed.is_empty()).then(|| "HEAD".to_owned());
            head.into_iter().chain(parents).collect()
        })
    }

    /// The document at the `nth` of [`Self::revisions`].
    pub fn version(&self, nth: usize) -> Option<Document> {
        self.project
            .document_at(self.doc, self.revisions().get(nth)?)
    }
}

impl Project {
    /// The file document of this name at a revision, if it was there and could be read.
    pub(super) fn document_at(&self, name: &str, revision: &str) -> Option<Document> {
        let bytes = git(
            &self.dir,
            &["cat-file", "blob", &format!("{revision}:./{name}")],
        )?;
        self.config.parse_document(name, &bytes).ok()
    }
}

/// The files under `dir` that git tracks although they are ignored.
pub fn tracked_but_ignored(dir: &Path) -> Vec<String> {
    let arguments = [
        "ls-files",
        "-z",
        "--cached",
        "--ignored",
        "--exclude-standard",
    ];
    let listed = git(dir, &arguments).unwrap_or_default();
    let names = listed.split(|&byte| byte == 0).flat_map(str::from_utf8);
    names
        .filter(|name| !name.is_empty())
        .map(Into::into)
        .collect()
}

/// What a git command that only reads prints, if it succeeds. It never fetches.
fn git(dir: &Path, arguments: &[&str]) -> Option<Vec<u8>> {
    let output = Command::new("git")
        .args(["--literal-pathspecs", "-c", "core.fsmonitor=false"])
        .args(arguments)
        .env("GIT_NO_LAZY_FETCH", "1")
        .current_dir(dir)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    output.status.success().then_some(output.stdout)
}
