//! Validates the files that a fixture or a `write` step describes.

use std::path::Component;
use std::time::Duration;

use bytesize::ByteSize;

use super::At;
use crate::canary::syntax::{EntryKeys, Files, Scalar, TextOr};
use crate::canary::{Body, Entry, Fixture};
use crate::error::Result;

const LARGEST_FILE: ByteSize = ByteSize::gib(4);

pub fn entries(at: &At, files: Files) -> Result<Vec<Entry>> {
    let read = |(path, written): (String, _)| entry(&at.get(&*path), &path, written);
    files.into_iter().map(read).collect()
}

pub fn committed(at: &At, files: Files) -> Result<Vec<Entry>> {
    let in_git = |path: &&String| path.split('/').any(|part| part == ".git");
    if let Some(path) = files.keys().find(in_git) {
        return Err((at.get(&**path).problem("git cannot commit a `.git`"))
            .help("put it under the fixture's own `files`"));
    }
    entries(at, files)
}

fn entry(at: &At, path: &str, written: TextOr<EntryKeys>) -> Result<Entry> {
    let keys = match at.as_written(written) {
        TextOr::Other(_) if at.is_list() => {
            let problem = at.problem("found a list, expected a file's text");
            return Err(problem.help("put its lines under a `|`"));
        }
        TextOr::Other(keys) => keys,
        TextOr::Text(text) => EntryKeys {
            text: Some(text),
            ..EntryKeys::default()
        },
    };
    at.at_most_one(&["text", "template", "size", "link", "folder"])?;
    at.at_most_one(&["link", "mode"])?;
    at.at_most_one(&["link", "age"])?;
    let body = if let Some(text) = keys.template {
        Body::Template(text.0)
    } else if let Some(text) = keys.size {
        match size(&at.get("size"), &text.0)? {
            size if size <= LARGEST_FILE => Body::Noise(size.as_u64()),
            _ => return Err(at.problem(format!("a sized file is at most {LARGEST_FILE}"))),
        }
    } else if let Some(target) = keys.link {
        Body::Link(target.into())
    } else if keys.folder {
        Body::Folder
    } else {
        Body::Bytes(keys.text.map(|text| text.0.into()).unwrap_or_default())
    };
    Ok(Entry {
        path: path.into(),
        body,
        mode: mode(&at.get("mode"), keys.mode)?,
        age: (keys.age.map(|text| duration(&at.get("age"), &text))).transpose()?,
    })
}

/// A fixture is built by docanary itself, where no boundary would stop a stray path.
pub fn stay_inside(at: &At, fixture: &Fixture) -> Result<()> {
    let committed = fixture.commits.iter().flat_map(|commit| &commit.files);
    let mut links = Vec::new();
    for entry in committed.chain(&fixture.files) {
        let parts = entry.path.components();
        let plain: std::path::PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
        let is_name = |part| matches!(part, Component::Normal(_));
        let through_link = plain
            .ancestors()
            .skip(1)
            .any(|up| links.contains(&up.into()));
        if through_link || plain.file_name().is_none() || !plain.components().all(is_name) {
            let message = format!(
                "`{}` is not a path inside the fixture",
                entry.path.display()
            );
            return Err(
                (at.problem(message)).help("use a relative path, with no `..` or link in it")
            );
        }
        if matches!(entry.body, Body::Link(_)) {
            links.push(plain);
        }
    }
    Ok(())
}

pub fn mode(at: &At, written: Option<Scalar>) -> Result<Option<u32>> {
    let Some(Scalar(text)) = written else {
        return Ok(None);
    };
    match u32::from_str_radix(text.trim_start_matches("0o"), 8) {
        Ok(mode @ 0..=0o7777) => Ok(Some(mode)),
        _ => Err(at.problem(format!("`{text}` is not a mode in octal, such as 755"))),
    }
}

pub fn size(at: &At, text: &str) -> Result<ByteSize> {
    (text.parse()).map_err(|_| at.problem(format!("`{text}` is not a size, such as 500 or 2MiB")))
}

pub fn duration(at: &At, text: &str) -> Result<Duration> {
    humantime::parse_duration(text)
        .map_err(|cause| at.problem(format!("`{text}` is not a duration such as 30s: {cause}")))
}
