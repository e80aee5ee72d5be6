//! What differs between trees, and the content of what does.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::{Git, RepoPath, fields};
use crate::error::{Context, Result};

/// A longer line is read in pieces, so that memory does not grow with a file.
const LONGEST_LINE: u64 = 1 << 20;
pub(super) const SUBMODULE: &str = "160000";

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Change {
    pub path: RepoPath,
    /// The object before: none for a new file, one for each parent of a merge.
    pub old: Vec<String>,
    /// `000000` for a deletion.
    pub mode: String,
    pub new: String,
}

impl Change {
    pub fn is_deletion(&self) -> bool {
        self.mode == "000000"
    }

    pub fn is_submodule(&self) -> bool {
        self.mode == SUBMODULE
    }

    /// Whether it leaves a blob at its path.
    pub fn has_content(&self) -> bool {
        !self.is_deletion() && !self.is_submodule()
    }

    /// Reads `:MODE MODE ID ID STATUS`, which has one more colon, mode and id for each more parent.
    fn parse(header: &str, path: &[u8]) -> Option<Self> {
        let words: Vec<_> = header.trim_start_matches(':').split(' ').collect();
        let (modes, ids) = words.split_at(words.len() / 2);
        let (mode, old_modes) = modes.split_last()?;
        let old = old_modes.iter().zip(ids);
        let old = old.filter(|(mode, _)| **mode != "000000");
        Some(Self {
            path: RepoPath::new(path),
            old: old.map(|(_, id)| id.to_string()).collect(),
            mode: mode.to_string(),
            new: ids.get(old_modes.len())?.to_string(),
        })
    }
}

const DIFF: [&str; 5] = [
    "diff-tree",
    "-r",
    "-z",
    "--no-renames",
    "--ignore-submodules=none",
];

impl Git {
    pub fn changes(&self, from: &str, to: &str) -> Result<Vec<Change>> {
        let output = self.call(DIFF).arg(from).arg(to).arg("--").bytes()?;
        Ok(parse(&output)
            .into_iter()
            .flat_map(|(_, all)| all)
            .collect())
    }

    /// What each commit changed. For a merge, that is what differs from all its parents.
    pub fn changes_of(&self, commits: &[&str]) -> Result<Vec<(String, Vec<Change>)>> {
        let options = ["--stdin", "--root", "-c", "--raw"];
        let call = self.call(DIFF.into_iter().chain(options));
        Ok(parse(&call.input(commits.join("\n") + "\n").bytes()?))
    }

    /// How one path changed with each step, given as `(to, from)`, that changed it. Each change
    /// comes with the commit that its step led to.
    pub fn changes_at<'a>(
        &self,
        path: &RepoPath,
        steps: impl Iterator<Item = (&'a String, &'a String)>,
    ) -> Result<Vec<(String, Change)>> {
        let mut literal = std::ffi::OsString::from(":(literal)");
        literal.push(&**path);
        let call = self.call(DIFF.into_iter().chain(["--stdin", "--"]));
        let steps = String::from_iter(steps.map(|(to, from)| format!("{to} {from}\n")));
        let steps = parse(&call.arg(literal).input(steps).bytes()?).into_iter();
        let at_path = |all: Vec<Change>| all.into_iter().find(|change| change.path == *path);
        Ok(Vec::from_iter(
            steps.filter_map(|(to, all)| Some((to, at_path(all)?))),
        ))
    }

    /// All the changes that these commits made.
    pub fn all_changes_of(&self, commits: &[String]) -> Result<Vec<Change>> {
        let commits: Vec<_> = commits.iter().map(String::as_str).collect();
        let changes = self.changes_of(&commits)?.into_iter();
        Ok(changes.flat_map(|(_, changes)| changes).collect())
    }

    /// The paths that one commit changed.
    pub fn paths_in(&self, commit: &str) -> Result<BTreeSet<RepoPath>> {
        let changes = self.all_changes_of(&[commit.into()])?.into_iter();
        Ok(changes.map(|change| change.path).collect())
    }

    /// The paths at which two trees differ.
    pub fn changed_paths(&self, from: &str, to: &str) -> Result<BTreeSet<RepoPath>> {
        let changes = self.changes(from, to)?.into_iter();
        Ok(changes.map(|change| change.path).collect())
    }

    pub fn submodules(&self, tree: &str) -> Result<Vec<RepoPath>> {
        let list = self.call(["ls-tree", "-rdz", tree]).bytes()?;
        let entries = fields(&list).filter(|entry| entry.starts_with(SUBMODULE.as_bytes()));
        let paths = entries.filter_map(|entry| entry.splitn(2, |byte| *byte == b'\t').nth(1));
        Ok(paths.map(RepoPath::new).collect())
    }

    pub fn blobs(&self) -> Result<Blobs> {
        let mut command = self.call(["cat-file", "--batch-command"]).command;
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot run git")?;
        let answers = BufReader::new(child.stdout.take().expect("it was piped"));
        Ok(Blobs { child, answers })
    }
}

/// Changes, under the commit id that came before them.
fn parse(output: &[u8]) -> Vec<(String, Vec<Change>)> {
    let mut commits = vec![(String::new(), Vec::new())];
    let mut fields = fields(output);
    while let Some(field) = fields.next() {
        let field = String::from_utf8_lossy(field);
        if !field.starts_with(':') {
            commits.push((field.trim().into(), Vec::new()));
        } else if let Some(((_, changes), path)) = commits.last_mut().zip(fields.next()) {
            changes.extend(Change::parse(&field, path));
        }
    }
    commits
}

/// Reads any number of blobs from one git process.
pub struct Blobs {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Blobs {
    pub fn size(&mut self, id: &str) -> Result<u64> {
        let size = self.ask("info", id).context(unreadable(id))?;
        Ok(size.unwrap_or_default())
    }

    /// Visits each line, with its ending.
    pub fn lines(&mut self, id: &str, mut visit: impl FnMut(&[u8])) -> Result<()> {
        let mut read = || -> io::Result<()> {
            let Some(size) = self.ask("contents", id)? else {
                return Ok(());
            };
            let mut content = self.answers.by_ref().take(size);
            let mut line = Vec::new();
            while (&mut content)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)?
                > 0
            {
                visit(&line);
                line.clear();
            }
            self.answers.read_exact(&mut [0])
        };
        read().context(unreadable(id))
    }

    /// Writes a blob's bytes.
    pub fn copy(&mut self, id: &str, to: &mut impl Write) -> Result<()> {
        let mut written = Ok(());
        self.lines(id, |line| {
            if written.is_ok() {
                written = to.write_all(line);
            }
        })?;
        written.context(format_args!("cannot write a copy of {id}"))
    }

    /// The object's size, or `None` if it is not there, as a submodule's commit is not.
    fn ask(&mut self, command: &str, id: &str) -> io::Result<Option<u64>> {
        let questions = self.child.stdin.as_mut().expect("it was piped");
        writeln!(questions, "{command} {id}")?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        match header.split_whitespace().last().unwrap_or_default() {
            "missing" => Ok(None),
            size => size.parse().map(Some).map_err(io::Error::other),
        }
    }
}

fn unreadable(id: &str) -> String {
    format!("cannot read the object {id}")
}

impl Drop for Blobs {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
