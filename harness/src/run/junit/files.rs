//! Finds the files that `--junit` names: each value is a file, a folder or a glob.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use walkdir::WalkDir;

use crate::error::{Context, Problem, Result};

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// A file that may be a JUnit report.
pub struct Report {
    pub path: PathBuf,
    /// What messages and the receipt call it.
    pub name: String,
    /// Whether it was named itself. Other XML that lies beside the reports is passed over.
    pub is_named: bool,
}

/// Each file once, in a stable order. A folder or glob with no file in it is an error.
pub fn reports(given: &[PathBuf]) -> Result<Vec<Report>> {
    let mut seen = HashSet::new();
    let mut reports = Vec::new();
    for value in given {
        for path in expand(value).map_err(|it| it.in_file(value.display()))? {
            if seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                reports.push(Report {
                    name: path.display().to_string(),
                    is_named: path == *value,
                    path,
                });
            }
        }
    }
    Ok(reports)
}

/// The files that `given` names and that exist so far.
pub fn paths(given: &[PathBuf]) -> Vec<PathBuf> {
    given.iter().flat_map(|it| expand(it)).flatten().collect()
}

/// The path itself or, for a glob, the folder above its first wildcard.
pub fn fixed_part(value: &Path) -> PathBuf {
    if value.exists() {
        return value.to_owned();
    }
    let is_fixed = |part: &&std::ffi::OsStr| !part.to_string_lossy().contains(WILDCARDS);
    value.iter().take_while(is_fixed).collect()
}

fn expand(value: &Path) -> Result<Vec<PathBuf>> {
    let fixed = fixed_part(value);
    let rest = value
        .strip_prefix(&fixed)
        .unwrap_or(value)
        .to_string_lossy();
    let pattern = match &*rest {
        "" if value.is_dir() => "**/*.[xX][mM][lL]",
        "" => return Ok(vec![value.to_owned()]),
        pattern => pattern,
    };
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    let glob = glob.map_err(Problem::new)?.compile_matcher();
    let depth = if pattern.contains("**") {
        usize::MAX
    } else {
        pattern.split('/').count()
    };
    let top = Path::new(".").join(&fixed);
    let mut paths = Vec::new();
    for found in WalkDir::new(&top).max_depth(depth).sort_by_file_name() {
        let found = found.context("cannot list it")?;
        let below = found.path().strip_prefix(&top).unwrap_or(found.path());
        if glob.is_match(below) && !found.path().is_dir() {
            paths.push(fixed.join(below));
        }
    }
    if paths.is_empty() {
        return Err(Problem::new("--junit finds no XML file there").help("run the tests first"));
    }
    Ok(paths)
}
