//! The `git` step.

mod repo;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::repo::Repo;
use super::matcher::Matcher;
use super::needle::Needle;
use super::values::{Count, Needles, Word};
use super::{Kind, Mentions, Performed, Scope, StepContext};
use crate::error::Result;
use crate::receipt::{Check, Quotation, list};
use crate::yaml::Cursor;

/// Checks the facts of a git repository. With no other key, it has to exist.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct Git {
    /// The path of the repository.
    git: Word,
    /// How many commits each revision or range has.
    #[serde(default)]
    commits: IndexMap<String, Count>,
    /// Matches the subject lines of each revision or range.
    #[serde(default)]
    subjects: IndexMap<String, Matcher>,
    /// Revisions that must have identical files.
    #[serde(default)]
    same_tree: Vec<String>,
    /// Whether nothing is staged, changed or untracked.
    clean: Option<bool>,
    /// Exactly the names of the remotes.
    remotes: Option<Vec<String>>,
    /// How many working trees there are, with the main one.
    worktrees: Option<Count>,
    /// The branch that is checked out.
    branch: Option<String>,
    /// Exactly the paths that the next commit would change.
    staged: Option<Vec<String>>,
    /// Exactly the paths that each commit changed from its first parent.
    #[serde(default)]
    changed: IndexMap<String, Vec<String>>,
    /// Text that some file has, in any commit that a branch, a tag or HEAD leads to.
    #[serde(default)]
    holds: Needles,
}

impl Kind for Git {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        for key in ["commits", "subjects", "changed"] {
            if at.has(key) && at.get(key).keys().next().is_none() {
                return Err(at.get(key).problem(format!("`{key}` names no revision")));
            }
        }
        if at.has("same-tree") && self.same_tree.len() < 2 {
            let message = "`same-tree` needs two revisions or more";
            return Err(at.get("same-tree").problem(message));
        }
        Ok(())
    }

    fn describe(&self) -> String {
        format!("git {}", self.git.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            denies: self.subjects.values().flat_map(Matcher::lacks).collect(),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        context.settle()?;
        let (name, path) = context.locate(&self.git.0);
        let mut checks = match Repo::open(&path) {
            Ok(repo) => self.check(&name, &repo, context.scope()),
            Err(cause) => vec![Check::failed(&name, "a repository", cause.message)],
        };
        if checks.is_empty() {
            checks.push(Check::equal(name, "a repository", "a repository"));
        }
        context.check(checks);
        Ok(())
    }
}

impl Git {
    fn check(&self, name: &str, repo: &Repo, scope: &Scope) -> Vec<Check> {
        let variables = &scope.variables;
        let expanded = |text: &String| scope.expand(text);
        let same_set = |what: &str, wanted: &[String], found: Vec<String>| {
            let wanted = BTreeSet::from_iter(wanted.iter().map(expanded));
            let found = BTreeSet::from_iter(found);
            let ok = wanted == found;
            Ok(vec![Check::new(what, list(wanted), list(found), ok)])
        };
        let mut checks = Vec::new();
        // A fact that cannot be read, such as that of an unknown revision, is a failed check.
        let mut look = |what: &str, judge: &dyn Fn(&str) -> Result<Vec<Check>>| match judge(what) {
            Ok(judged) => checks.extend(judged),
            Err(cause) => checks.push(Check::failed(what, "to be found", cause.message)),
        };
        for (revision, count) in &self.commits {
            let revision = expanded(revision);
            look(&format!("commits in {revision}"), &|what| {
                Ok(vec![count.check(what, repo.commits(&revision)?, variables)])
            });
        }
        for (revision, matcher) in &self.subjects {
            let revision = expanded(revision);
            look(&format!("subjects of {revision}"), &|what| {
                let found = repo.subjects(&revision)?.join("\n");
                Ok(matcher.check_text(what, found.as_bytes(), scope))
            });
        }
        for other in self.same_tree.iter().skip(1).map(expanded) {
            let first = expanded(&self.same_tree[0]);
            look(&format!("tree of {other}, as of {first}"), &|what| {
                let (first, other) = (repo.tree(&first)?, repo.tree(&other)?);
                Ok(vec![Check::equal(what, first, other)])
            });
        }
        if let Some(clean) = self.clean {
            look(&format!("working tree of {name}"), &|what| {
                let dirty = repo.dirty()?;
                let expected = if clean { "clean" } else { "dirty" };
                let observed = match &dirty[..] {
                    [] => "clean".to_owned(),
                    _ => format!("dirty: {}", list(&dirty)),
                };
                let ok = dirty.is_empty() == clean;
                Ok(vec![Check::new(what, expected, observed, ok)])
            });
        }
        if let Some(wanted) = &self.remotes {
            look("remotes", &|what| same_set(what, wanted, repo.remotes()?));
        }
        if let Some(count) = &self.worktrees {
            look("worktrees", &|what| {
                Ok(vec![count.check(what, repo.worktrees()?, variables)])
            });
        }
        if let Some(wanted) = &self.branch {
            look("branch", &|what| {
                let found = repo.branch()?.unwrap_or_else(|| "(detached)".to_owned());
                Ok(vec![Check::equal(what, expanded(wanted), found)])
            });
        }
        if let Some(wanted) = &self.staged {
            look("staged", &|what| same_set(what, wanted, repo.staged()?));
        }
        for (revision, wanted) in &self.changed {
            let revision = expanded(revision);
            look(&format!("changed by {revision}"), &|what| {
                same_set(what, wanted, repo.changed(&revision)?)
            });
        }
        for needle in self.holds.iter().map(|it| Needle::expected(it, scope)) {
            look(
                &format!("a blob with {}", Quotation::of(&needle.text)),
                &|what| {
                    let has = |blob: &[u8]| needle.find_all(blob).next().is_some();
                    let held = !needle.text.is_empty() && repo.any_blob(has)?;
                    let found = if held { "reachable" } else { "none" };
                    Ok(vec![Check::equal(what, "reachable", found)])
                },
            );
        }
        checks
    }
}
