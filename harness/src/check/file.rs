//! Judges a file or a folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use bytesize::ByteSize;
use walkdir::WalkDir;

use super::{Capture, Check, Deadline, text, watch};
use crate::canary::{FileFacts, Variables, expand};

/// `name` is the path as the canary has it.
pub fn file(
    name: &str,
    path: &Path,
    facts: &FileFacts,
    variables: &Variables,
    deadline: &Deadline,
) -> Vec<Check> {
    let presence = match path.symlink_metadata() {
        Ok(_) => "present".to_owned(),
        Err(cause) => match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => "absent".to_owned(),
            _ => cause.to_string(),
        },
    };
    let wanted = if facts.absent { "absent" } else { "present" };
    let presence = Check::equal(name, wanted, &presence);
    if !presence.ok {
        return vec![presence];
    }
    match details(name, path, facts, variables, deadline) {
        Ok(checks) if checks.is_empty() => vec![presence],
        Ok(checks) => checks,
        Err(cause) => vec![Check::failed(name, "readable", cause)],
    }
}

fn details(
    name: &str,
    path: &Path,
    facts: &FileFacts,
    variables: &Variables,
    deadline: &Deadline,
) -> io::Result<Vec<Check>> {
    let mut checks = Vec::new();
    if let Some(matcher) = &facts.content {
        // Opening a pipe would block.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut content = Capture::default();
        watch(&mut content, Some(matcher), variables);
        deadline.copy(path, &mut content)?;
        checks.extend(text(name, matcher, &content, variables));
    }
    if let Some(mode) = facts.mode {
        let found = path.metadata()?.permissions().mode() & 0o7777;
        let [mode, found] = [mode, found].map(|bits| format!("{bits:03o}"));
        checks.push(Check::equal(format!("mode of {name}"), mode, found));
    }
    if let Some(limit) = &facts.max_bytes {
        let (limit, size) = (expand(limit, variables), size(path)?);
        let ok = limit.parse().is_ok_and(|limit| ByteSize(size) <= limit);
        let expected = format!("at most {limit}");
        checks.push(Check::new(format!("bytes in {name}"), expected, size, ok));
    }
    if let Some(target) = &facts.link {
        let found = fs::read_link(path).map_or("no link".into(), |to| to.display().to_string());
        let what = format!("target of {name}");
        checks.push(Check::equal(what, expand(target, variables), found));
    }
    Ok(checks)
}

fn size(path: &Path) -> io::Result<u64> {
    let mut total = 0;
    for found in WalkDir::new(path.canonicalize()?) {
        let found = found?.metadata()?;
        total += if found.is_dir() { 0 } else { found.len() };
    }
    Ok(total)
}
