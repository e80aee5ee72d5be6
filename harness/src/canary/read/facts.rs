//! Validates expectations: matchers, and the facts of files and repositories.

use regex::bytes::RegexBuilder;

use super::{At, files};
use crate::canary::syntax::{MatcherKeys, Scalar, StepKeys, TextOr, Texts};
use crate::canary::{FileFacts, GitFacts, Matcher};
use crate::error::Result;

/// The texts that are given, of which none is empty: any text has that.
pub fn texts(at: &At, written: Option<Texts>) -> Result<Vec<String>> {
    let Some(texts) = written.map(|texts| at.as_written(texts).into_vec()) else {
        return Ok(Vec::new());
    };
    if texts.is_empty() || texts.iter().any(String::is_empty) {
        return Err((at.problem("this is empty, so it checks nothing"))
            .help("to expect no text at all, use `is: \"\"`"));
    }
    Ok(texts)
}

pub fn matcher(at: &At, written: Option<TextOr<MatcherKeys>>) -> Result<Option<Matcher>> {
    let keys = match written.map(|matcher| at.as_written(matcher)) {
        None => return Ok(None),
        Some(TextOr::Other(keys)) => keys,
        Some(TextOr::Text(text)) => MatcherKeys {
            has: Some(TextOr::Text(text)),
            ..MatcherKeys::default()
        },
    };
    let empty = || at.problem("a matcher needs `is`, `has`, `lacks` or `matches`");
    if at.is_list() {
        return Err(empty().help("put the list under `has`"));
    }
    expectations(at, keys)?.ok_or_else(empty).map(Some)
}

fn expectations(at: &At, keys: MatcherKeys) -> Result<Option<Matcher>> {
    let pattern = |text: String| {
        let built = RegexBuilder::new(&text).multi_line(true).build();
        built.map_err(|cause| at.get("matches").problem(cause))
    };
    let patterns = texts(&at.get("matches"), keys.matches)?;
    let matcher = Matcher {
        is: keys.is.map(|text| text.0),
        has: texts(&at.get("has"), keys.has)?,
        lacks: texts(&at.get("lacks"), keys.lacks)?,
        matches: patterns.into_iter().map(pattern).collect::<Result<_>>()?,
    };
    Ok((matcher.parts() > 0).then_some(matcher))
}

pub fn count(at: &At, Scalar(text): Scalar) -> Result<String> {
    if text.contains('$') || text.parse::<usize>().is_ok() {
        return Ok(text);
    }
    Err(at.problem(format!("`{text}` is not a count")))
}

pub fn file(at: &At, keys: StepKeys) -> Result<FileFacts> {
    if keys.absent {
        for key in ["is", "has", "lacks", "matches", "mode", "max-bytes", "link"] {
            at.at_most_one(&["absent", key])?;
        }
    }
    let max_bytes = keys.max_bytes.map(|text| text.0);
    if let Some(size) = max_bytes.as_ref().filter(|size| !size.contains('$')) {
        files::size(&at.get("max-bytes"), size)?;
    }
    let content = MatcherKeys {
        is: keys.is,
        has: keys.has,
        lacks: keys.lacks,
        matches: keys.matches,
    };
    Ok(FileFacts {
        absent: keys.absent,
        content: expectations(at, content)?,
        mode: files::mode(&at.get("mode"), keys.mode)?,
        max_bytes,
        link: keys.link,
    })
}

pub fn git(at: &At, keys: StepKeys) -> Result<GitFacts> {
    for key in ["commits", "subjects", "changed"] {
        if at.get(key).is_map() && at.get(key).keys().next().is_none() {
            return Err(at.get(key).problem(format!("`{key}` names no revision")));
        }
    }
    if keys.same_tree.as_ref().is_some_and(|all| all.len() < 2) {
        let message = "`same-tree` needs two revisions or more";
        return Err(at.get("same-tree").problem(message));
    }
    let mut facts = GitFacts {
        same_tree: keys.same_tree.unwrap_or_default(),
        clean: keys.clean,
        remotes: keys.remotes,
        worktrees: (keys.worktrees.map(|it| count(&at.get("worktrees"), it))).transpose()?,
        branch: keys.branch,
        staged: keys.staged,
        changed: keys.changed,
        holds: texts(&at.get("holds"), keys.holds)?,
        ..GitFacts::default()
    };
    for (revision, wanted) in keys.commits {
        let wanted = count(&at.get("commits").get(&*revision), wanted)?;
        facts.commits.insert(revision, wanted);
    }
    for (revision, wanted) in keys.subjects {
        let wanted = matcher(&at.get("subjects").get(&*revision), Some(wanted))?;
        facts.subjects.extend(wanted.map(|it| (revision, it)));
    }
    Ok(facts)
}
