//! Finds the files that a project's `docs` entries name, and its claims files.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

use ignore::WalkBuilder;

use super::history::tracked_but_ignored;
use super::{CONFIG_FILE, Config, FileDocs};
use crate::doc::Format;
use crate::error::{Context, Problem, Result};
use crate::text;

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

pub fn is_glob(path: &str) -> bool {
    path.contains(WILDCARDS)
}

/// The files that `entry` names, sorted, whether or not they are excluded.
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
    let (is_deep, finds_all) = (rest.contains("**"), config.rules.globs_find_every_page());
    let skips_hidden = !(rest.split(['/', '{', ','])).any(|part| part.starts_with('.'));
    let own = config.own_folders().map(|folder| dir.join(folder));
    let mut paths = Vec::new();
    if is_deep && finds_all {
        let tracked = tracked_but_ignored(&start).into_iter();
        let is_hidden = |name: &String| name.split('/').any(|part| part.starts_with('.'));
        let shown = tracked.filter(|name| !(skips_hidden && is_hidden(name)));
        paths.extend(shown.map(|name| start.join(name)));
        paths.retain(|path| !own.iter().any(|own| path.starts_with(own)));
    }
    let walk = WalkBuilder::new(&start)
        .hidden(skips_hidden)
        .follow_links(finds_all)
        .ignore(false)
        .git_ignore(is_deep)
        .git_global(false)
        .git_exclude(false)
        .max_depth((!is_deep).then(|| rest.split('/').count()))
        .filter_entry(move |found| !own.iter().any(|own| own == found.path()))
        .build();
    for found in walk.filter(|found| !found.as_ref().is_err_and(leads_nowhere)) {
        let found = found.context(format_args!("cannot list `{}`", entry.path))?;
        paths.push(found.into_path());
    }
    let mut names = Vec::new();
    for path in paths {
        let below = path.strip_prefix(&start).unwrap_or(&path);
        let name = format!("{base}{}", below.display());
        if entry.covers(&name) && name != CONFIG_FILE && path.is_file() {
            if below.to_str().is_none() {
                let problem = Problem::new("its name is not UTF-8").in_file(name);
                return Err(problem.help("rename it"));
            }
            names.push(name);
        }
    }
    names.sort();
    names.dedup();
    if finds_all {
        drop_aliases(dir, &mut names);
    }
    Ok(names)
}

/// Whether the walk met a link to nothing, or to a folder that it is already in.
fn leads_nowhere(error: &ignore::Error) -> bool {
    let is_missing = |error: &std::io::Error| {
        error.kind() == ErrorKind::NotFound || error.raw_os_error() == Some(libc::ELOOP)
    };
    match error {
        ignore::Error::WithDepth { err, .. } | ignore::Error::WithPath { err, .. } => {
            leads_nowhere(err)
        }
        ignore::Error::Loop { .. } => true,
        other => other.io_error().is_some_and(is_missing),
    }
}

/// Leaves out a page that is reached through a linked folder, if it is also listed without one.
fn drop_aliases(dir: &Path, names: &mut Vec<String>) {
    let listed: HashSet<_> = names.iter().map(|name| dir.join(name)).collect();
    names.retain(|name| {
        let path = dir.join(name);
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        let real = folder.zip(path.file_name()).map(|(at, name)| at.join(name));
        real.is_none_or(|real| real == path || !listed.contains(&real))
    });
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
