//! Judges a repository by a `git` step.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Capture, Check, Repo, list, quote, text};
use crate::canary::{GitFacts, Variables, expand};
use crate::error::Result;

/// `name` is the path as the canary has it.
pub fn git(name: &str, path: &Path, facts: &GitFacts, variables: &Variables) -> Vec<Check> {
    let repo = match Repo::open(path) {
        Ok(repo) => repo,
        Err(cause) => return vec![Check::failed(name, "a repository", cause)],
    };
    let expanded = |text: &String| expand(text, variables);
    let same_set = |what: &str, wanted: &[String], found: Vec<String>| {
        let wanted: BTreeSet<_> = wanted.iter().map(expanded).collect();
        let found = BTreeSet::from_iter(found);
        vec![Check::new(
            what,
            list(&wanted),
            list(&found),
            wanted == found,
        )]
    };
    let mut checks = Vec::new();
    let mut look = |what: &str, judge: &dyn Fn(&str) -> Result<Vec<Check>>| {
        let unread = |cause| vec![Check::failed(what, "to be found", cause)];
        checks.extend(judge(what).unwrap_or_else(unread));
    };

    for (revision, wanted) in &facts.commits {
        let revision = expanded(revision);
        look(&format!("commits in {revision}"), &|what| {
            let found = repo.commits(&revision)?;
            Ok(vec![Check::count(what, wanted, found, variables)])
        });
    }
    for (revision, matcher) in &facts.subjects {
        let revision = expanded(revision);
        look(&format!("subjects of {revision}"), &|what| {
            let found = Capture::of(repo.subjects(&revision)?.join("\n"));
            Ok(text(what, matcher, &found, variables))
        });
    }
    let revisions: Vec<_> = facts.same_tree.iter().map(expanded).collect();
    for other in revisions.iter().skip(1) {
        look(
            &format!("tree of {other}, as of {}", revisions[0]),
            &|what| {
                let (first, other) = (repo.tree(&revisions[0])?, repo.tree(other)?);
                Ok(vec![Check::equal(what, first, other)])
            },
        );
    }
    if let Some(clean) = facts.clean {
        look(&format!("working tree of {name}"), &|what| {
            let dirty = repo.dirty()?;
            let expected = if clean { "clean" } else { "dirty" };
            let observed = match dirty.is_empty() {
                true => "clean".to_owned(),
                false => format!("dirty: {}", list(&dirty)),
            };
            let ok = dirty.is_empty() == clean;
            Ok(vec![Check::new(what, expected, observed, ok)])
        });
    }
    if let Some(wanted) = &facts.remotes {
        look("remotes", &|it| Ok(same_set(it, wanted, repo.remotes()?)));
    }
    if let Some(wanted) = &facts.worktrees {
        look("worktrees", &|what| {
            let found = repo.worktrees()?;
            Ok(vec![Check::count(what, wanted, found, variables)])
        });
    }
    if let Some(wanted) = &facts.branch {
        look("branch", &|what| {
            let found = repo.branch()?.unwrap_or_else(|| "(detached)".to_owned());
            Ok(vec![Check::equal(what, expanded(wanted), found)])
        });
    }
    if let Some(wanted) = &facts.staged {
        look("staged", &|it| Ok(same_set(it, wanted, repo.staged()?)));
    }
    for (revision, wanted) in &facts.changed {
        let revision = expanded(revision);
        look(&format!("changed by {revision}"), &|what| {
            Ok(same_set(what, wanted, repo.changed(&revision)?))
        });
    }
    for needle in facts.holds.iter().map(expanded) {
        look(&format!("a blob with {}", quote(&needle)), &|what| {
            let held = !needle.is_empty() && repo.holds(&needle)?;
            let found = if held { "reachable" } else { "none" };
            Ok(vec![Check::equal(what, "reachable", found)])
        });
    }
    if checks.is_empty() {
        checks.push(Check::equal(name, "a repository", "a repository"));
    }
    checks
}
