//! Looks for what a `file` step with `absent: true` forbids: one path, or all that a pattern matches.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use globset::{GlobBuilder, GlobMatcher};
use walkdir::WalkDir;

use super::needle::OF_THE_DOCUMENT;
use super::{StepContext, Variables, expand, references};
use crate::receipt::Check;

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// Gives a failed check if `written` is a pattern that something matches, or if it cannot mean
/// what it says. The path itself, taken letter by letter, is for the caller to check.
pub fn objection(written: &str, context: &StepContext) -> Option<Check> {
    let (name, _) = context.locate(written);
    let is_empty = |name: &&str| context.variables().get(*name).is_some_and(String::is_empty);
    let found = match references(written).next().filter(is_empty) {
        Some(empty) if written.starts_with('$') && (name.is_empty() || name.starts_with('/')) => {
            format!("`${empty}` is empty, so this checks nothing")
        }
        _ => match first_match(written, context) {
            Ok(found) => format!("present: {}", found?.display()),
            Err(cause) => cause.to_string(),
        },
    };
    Some(Check::failed(name, "absent", found))
}

/// A match, relative to the last folder of the pattern that has no wildcard.
fn first_match(written: &str, context: &StepContext) -> io::Result<Option<PathBuf>> {
    let Some((folder, glob)) = split(written, context) else {
        return Ok(None);
    };
    let text = glob.glob().glob();
    let walk = WalkDir::new(&folder).min_depth(1).sort_by_file_name();
    // As in a shell, `**` does not go through links.
    let walk = match text.contains("**") {
        true => walk,
        false => walk.follow_links(true).max_depth(text.split('/').count()),
    };
    for entry in walk {
        if context.deadline().is_met().is_err() {
            return Err(ErrorKind::TimedOut.into());
        }
        let path = match &entry {
            Ok(entry) => entry.path(),
            Err(cause) => cause.path().unwrap_or(&folder),
        };
        let below = path.strip_prefix(&folder).unwrap_or(path);
        if below != "" && glob.is_match(below) {
            return Ok(Some(below.to_owned()));
        }
        // A link that leads nowhere or in a circle hides nothing. A closed folder may.
        if let Some(cause) = entry.err().and_then(walkdir::Error::into_io_error)
            && !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
        {
            return Err(cause);
        }
    }
    Ok(None)
}

/// The folder before the first wildcard, and the rest. `None` if `written` is no pattern.
///
/// A document's value may be a pattern. Any other variable holds a name, which may be `*`.
fn split(written: &str, context: &StepContext) -> Option<(PathBuf, GlobMatcher)> {
    let all = context.variables().iter();
    let (of_document, names): (Variables, Variables) = all
        .map(|(name, value)| (name.clone(), value.clone()))
        .partition(|(name, _)| name.starts_with(OF_THE_DOCUMENT));
    let text = expand(written, &of_document);
    let has_wildcard = |part: &str| {
        let blanks = names.keys().map(|name| (name.clone(), String::new()));
        expand(part, &blanks.collect()).contains(WILDCARDS)
    };
    let parts = text.split_inclusive('/');
    let fixed: String = parts.take_while(|part| !has_wildcard(part)).collect();
    let rest = Some(text[fixed.len()..].trim_end_matches('/')).filter(|it| !it.is_empty())?;
    let escaped = (names.iter()).map(|(name, value)| (name.clone(), globset::escape(value)));
    let rest = expand(rest, &escaped.collect());
    let mut glob = GlobBuilder::new(&rest);
    let glob = glob.literal_separator(true).backslash_escape(false);
    let (_, folder) = context.locate(&fixed);
    Some((folder, glob.build().ok()?.compile_matcher()))
}
