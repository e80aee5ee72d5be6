//! Finds the files that a project's `docs` entries name, and its claims files.

use std::path::Path;

use ignore::WalkBuilder;

use super::{CONFIG_FILE, Config, FileDocs};
use crate::doc::Format;
use crate::error::{Context, Problem, Result};
use crate::text;

pub const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// The files that `entry` names, sorted.
///
/// Wildcards pass over hidden files and the project's own YAML, and `**` over what git ignores, so
/// that `**/*.md` does not reach into `node_modules` or a fixture. `man/*.md` may be generated.
pub fn documents(dir: &Path, config: &Config, entry: &FileDocs) -> Result<Vec<String>> {
    if dir.join(&entry.path).is_file() {
        return Ok(vec![entry.path.clone()]);
    }
    let Some(wildcard) = entry.path.find(WILDCARDS) else {
        return Ok(Vec::new());
    };
    let fixed = entry.path[..wildcard].rfind('/').map_or(0, |at| at + 1);
    let (base, rest) = entry.path.split_at(fixed);
    let start = dir.join(base);
    if !start.is_dir() {
        return Ok(Vec::new());
    }
    let own = config.own_folders().map(|folder| dir.join(folder));
    let walk = WalkBuilder::new(&start)
        .hidden(
            !rest
                .split(['/', '{', ','])
                .any(|part| part.starts_with('.')),
        )
        .ignore(false)
        .git_ignore(rest.contains("**"))
        .git_global(false)
        .git_exclude(false)
        .max_depth((!rest.contains("**")).then(|| rest.split('/').count()))
        .filter_entry(move |found| !own.iter().any(|own| own == found.path()))
        .build();
    let mut names = Vec::new();
    for found in walk {
        let found = found.context(format_args!("cannot list `{}`", entry.path))?;
        let below = found.path().strip_prefix(&start).unwrap_or(found.path());
        let name = format!("{base}{}", below.display());
        if entry.covers(&name) && name != CONFIG_FILE && found.path().is_file() {
            if below.to_str().is_none() {
                return Err(Problem::new("its name is not UTF-8")
                    .in_file(name)
                    .help("rename it"));
            }
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

/// The YAML files under `folder`, sorted. Any other might be a misnamed one, so it is a warning.
pub fn claims(dir: &Path, folder: &Path, warnings: &mut Vec<Problem>) -> Result<Vec<String>> {
    let files = text::visible_files(&dir.join(folder), usize::MAX);
    let mut names = Vec::new();
    for file in files.context(format_args!("cannot list {}", folder.display()))? {
        let name = folder.join(&file).to_string_lossy().into_owned();
        match Format::of(file) {
            Format::Yaml => names.push(name),
            Format::Markdown => {}
            _ => warnings.push(
                Problem::new("this file is not read")
                    .in_file(name)
                    .help("a claims file's name ends in `.yaml`"),
            ),
        }
    }
    Ok(names)
}
