//! Guards on what a commit would add: secrets, conflict markers and large files.

use std::collections::HashSet;

use bytesize::ByteSize;

use super::secret;
use crate::error::{Error, Reason, Result};
use crate::git::{Blobs, Change, Git, RepoPath, fields, listed};
use crate::settings::Settings;

const FALSE_ALARM: &str = "If it is no secret, put `belay:allow-secret` on its line, \
    or run `git config --add belay.allowSecret PATH`.";

/// Reads blobs, never diffs, so no attribute or diff driver can hide a line.
pub struct Content<'a> {
    blobs: Blobs,
    settings: &'a Settings,
}

/// A suspect line, or with no line a suspect name.
struct Finding<'a> {
    path: &'a RepoPath,
    line: Option<(usize, Vec<u8>)>,
    reason: Reason,
    what: &'static str,
}

impl<'a> Content<'a> {
    pub fn of(git: &Git, settings: &'a Settings) -> Result<Self> {
        let blobs = git.blobs()?;
        Ok(Self { blobs, settings })
    }

    /// Refuses added large files, conflict markers and secrets.
    pub fn guard(&mut self, changes: &[Change]) -> Result<()> {
        let had: HashSet<_> = changes.iter().flat_map(|change| &change.old).collect();
        let mut sizes = Vec::new();
        for change in with_content(changes).filter(|change| !had.contains(&change.new)) {
            sizes.push((&change.path, self.blobs.size(&change.new)?));
        }
        refuse_large(sizes, self.settings)?;
        let findings = self.added(changes)?;
        let advice = "Resolve the conflict, then try again.";
        refuse(&findings, Reason::Conflict, "The work", advice)?;
        let advice = format!("Remove it, or ignore the file. {FALSE_ALARM}");
        refuse(&findings, Reason::Secret, "The work", &advice)
    }

    /// Refuses the secrets that a commit added, even if a later one removed them.
    pub fn guard_commit(&mut self, commit: &str, changes: &[Change]) -> Result<()> {
        let findings = self.added(changes)?;
        let advice = format!("Rewrite that commit without it. {FALSE_ALARM}");
        let whose = format!("Commit {commit}");
        refuse(&findings, Reason::Secret, &whose, &advice)
    }

    fn added<'c>(&mut self, changes: &'c [Change]) -> Result<Vec<Finding<'c>>> {
        let mut findings = Vec::new();
        for change in with_content(changes) {
            findings.extend(self.scan(change)?);
        }
        // A line that these files had before is not added, even if it has moved to another.
        let lines = findings.iter().filter_map(|found| found.line.as_ref());
        let mut new: HashSet<_> = lines.map(|(_, text)| text.clone()).collect();
        for old in changes.iter().flat_map(|change| &change.old) {
            if !new.is_empty() {
                let mut forget = |line: &[u8]| new.remove(line.trim_ascii());
                self.blobs.lines(old, |line| _ = forget(line))?;
            }
        }
        findings.retain(|found| (found.line.iter()).all(|(_, text)| new.contains(text)));
        Ok(findings)
    }

    fn scan<'c>(&mut self, change: &'c Change) -> Result<Vec<Finding<'c>>> {
        let path = &change.path;
        let mut allowed = self.settings.raw.all("belay.allowSecret");
        let allowed = allowed.any(|pattern| super::matches(pattern, path.bytes()));
        let finding = |line, reason, what| Finding {
            path,
            line,
            reason,
            what,
        };
        let (mut findings, mut number, mut opened, mut public) = (Vec::new(), 0, None, false);
        let mut secrets = secret::Scanner::default();
        self.blobs.lines(&change.new, |line| {
            number += 1;
            let here = || Some((number, line.trim_ascii().to_vec()));
            public |= secret::begins_public_key(line);
            // Only a pair counts, and `=======` never does: it also underlines headings.
            if line.starts_with(b"<<<<<<< ") {
                opened = here();
            } else if line.starts_with(b">>>>>>> ") && opened.is_some() {
                findings.push(finding(opened.take(), Reason::Conflict, "conflict markers"));
            } else if !allowed && let Some(what) = secrets.line(line) {
                findings.push(finding(here(), Reason::Secret, what));
            }
        })?;
        if change.old.is_empty() && !allowed && !public && secret::is_key_name(path) {
            findings.push(finding(None, Reason::Secret, "the name of a key file"));
        }
        Ok(findings)
    }
}

fn with_content(changes: &[Change]) -> impl Iterator<Item = &Change> {
    changes.iter().filter(|change| change.has_content())
}

fn refuse(findings: &[Finding], reason: Reason, whose: &str, advice: &str) -> Result<()> {
    let matching = findings.iter().filter(|found| found.reason == reason);
    let places = listed(matching.map(|found| match &found.line {
        Some((number, _)) => format!("{}:{number}: {}", found.path, found.what),
        None => format!("{}: {}", found.path, found.what),
    }));
    if places.is_empty() {
        return Ok(());
    }
    let message = format!("{whose} adds:\n{places}\n{advice}");
    Err(Error::refused(reason, message))
}

/// Refuses a commit message that holds a secret.
pub fn message(text: &str, whose: &str) -> Result<()> {
    let mut secrets = secret::Scanner::default();
    let found = (text.lines()).find_map(|line| secrets.line(line.as_bytes()));
    found.map_or(Ok(()), |what| {
        let advice = "Reword it, or put `belay:allow-secret` on that line.";
        let message = format!("The message of {whose} holds {what}.\n{advice}");
        Err(Error::refused(Reason::Secret, message))
    })
}

/// Refuses large files before git copies them. Those that Git LFS stores are small in a commit.
pub fn sizes(git: &Git, paths: &[RepoPath], settings: &Settings) -> Result<()> {
    let mut large = Vec::new();
    for path in paths {
        let found = git.root().join(path).symlink_metadata().ok();
        let size = found.filter(|file| file.is_file()).map(|file| file.len());
        if let Some(size) = size.filter(|size| *size > settings.max_file_size) {
            let filter = git.call(["check-attr", "-z", "filter", "--"]).arg(&**path);
            if fields(&filter.bytes()?).last() != Some(b"lfs") {
                large.push((path, size));
            }
        }
    }
    refuse_large(large, settings)
}

fn refuse_large(sizes: Vec<(&RepoPath, u64)>, settings: &Settings) -> Result<()> {
    let limit = settings.max_file_size;
    let large = sizes.into_iter().filter(|(_, size)| *size > limit);
    let large = listed(large.map(|(path, size)| format!("{path}: {}", ByteSize(size))));
    if large.is_empty() {
        return Ok(());
    }
    let limit = ByteSize(limit);
    let advice = "Ignore or remove it, or raise belay.maxFileSize.";
    let message = format!("Over the limit of {limit}:\n{large}\n{advice}");
    Err(Error::refused(Reason::LargeFile, message))
}
