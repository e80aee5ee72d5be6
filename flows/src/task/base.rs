//! Telling a task's own commits from those of its base, even after the base has lost some.
//!
//! To git, a commit that the base lost by a reset or an amend looks like the task's, and a merge
//! would bring it back. So the base is merged through a stand-in: a commit with the base's files,
//! whose parents are the base and the lost commits. The merge then takes those for removed.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::record::Task;
use crate::error::{Error, Reason, Result};
use crate::git::{Git, branch_ref, short};

/// How the reflog begins the entry for a commit that was made there, and not brought from elsewhere.
const MADE_HERE: [&str; 8] = [
    "commit",
    "cherry-pick",
    "revert",
    "am:",
    "belay land",
    "rebase (pick)",
    "rebase (continue)",
    "rebase (squash)",
];

/// The same for a commit that gained changes, and kept its author, time and perhaps its subject.
const AMENDED: [&str; 3] = ["commit (amend)", "rebase (fixup)", "rebase (squash)"];

const TAKING_OUT: &str = "Take out the commits that the base has lost";

pub struct Base {
    pub tip: String,
    /// The commits in the task's history that were the base's, and are not any more.
    lost: Vec<String>,
    /// Copies of lost commits that a rebase of the task put above commits of its own, oldest first.
    copies_above: Vec<String>,
    /// A lost commit that the task has amended, so that nothing tells whose changes are whose.
    mixed: Option<String>,
    /// Whether a rebase of the task made any copy of a lost commit.
    pub has_copies: bool,
    /// How many commits are the task's own.
    pub ahead: usize,
}

impl Base {
    /// `git` is in the task's folder, and `heads` are the commits that its work is on.
    pub fn of(git: &Git, task: &Task, heads: &[&str]) -> Result<Self> {
        let (name, branch) = (&task.name, task.branch.as_deref().unwrap_or_default());
        let tip = git.tip(branch)?.ok_or_else(|| {
            Error::failed(format!(
                "the branch {branch}, from which {name} started, is gone\n\
                 Create it again, or end the task with `belay drop {name}`."
            ))
        })?;
        let ever_lost = lost_by_base(git, task, &tip)?;
        let unmerged = graph(git, heads.iter().copied(), &tip)?;
        let ids = || unmerged.iter().map(|(id, _)| id);
        let mut lost: BTreeSet<_> = ids().filter(|id| ever_lost.contains(*id)).collect();
        let rebased = ever_lost.iter().filter(|id| !lost.contains(id));
        let mut copies = copies(git, rebased.collect(), ids().collect())?;
        if !copies.is_empty() {
            copies = &copies - &made_by(git, task, &["cherry-pick"])?;
        }
        let (inside, mut copies_above) = (HashSet::<&String>::from_iter(ids()), Vec::new());
        for (id, parents) in unmerged.iter().filter(|(id, _)| copies.contains(id)) {
            match (parents.iter()).all(|parent| lost.contains(parent) || !inside.contains(parent)) {
                true => _ = lost.insert(id),
                false => copies_above.push(id.clone()),
            }
        }
        Ok(Self {
            mixed: amended_copy(git, task, &ever_lost, ids())?,
            ahead: unmerged.len() - lost.len() - copies_above.len(),
            lost: lost.into_iter().cloned().collect(),
            has_copies: !copies.is_empty(),
            copies_above,
            tip,
        })
    }

    /// The commit to merge the task with. Above commits of the task's, a copy is taken out by a
    /// further stand-in that has their work but not the copy's.
    pub fn to_merge(&self, git: &Git, stand_in: &str) -> Result<String> {
        if let Some(mixed) = self.mixed.as_deref().map(short) {
            let message = format!(
                "Commit {mixed} amends one that the base has lost.\n\
                 In the task's folder, take out of it what is not to land, and reword it."
            );
            return Err(Error::refused(Reason::Conflict, message));
        }
        self.copies_above
            .iter()
            .try_fold(stand_in.to_owned(), |below, copy| {
                let merged = git.merge(&below, &format!("{copy}^"))?;
                if !merged.conflicts.is_empty() {
                    let copy = short(copy);
                    let message = format!(
                        "Commit {copy} is a copy of one that the base has lost.\n\
                     In the task's folder, drop it with `git rebase -i`, or reword it to keep it."
                    );
                    return Err(Error::refused(Reason::Conflict, message));
                }
                git.side_commit(&merged.tree, &[&below, copy], TAKING_OUT)
            })
    }

    /// The tip, or its stand-in if the task has commits that it lost.
    pub fn stand_in(&self, git: &Git) -> Result<String> {
        if self.lost.is_empty() {
            return Ok(self.tip.clone());
        }
        let (tree, lost) = (
            git.tree_of(Some(&self.tip))?,
            git.independent(self.lost.iter())?,
        );
        if let [earlier] = &lost[..]
            && git.tree_of(Some(earlier))? == tree
            && git.is_ancestor(&self.tip, earlier)?
        {
            return Ok(earlier.clone());
        }
        let parents = Vec::from_iter([&self.tip].into_iter().chain(&lost).map(String::as_str));
        git.side_commit(&tree, &parents, TAKING_OUT)
    }
}

/// Everywhere that a task's base is known to have been since the task began.
pub fn positions(git: &Git, task: &Task) -> Result<BTreeSet<String>> {
    let branch = task.branch.as_deref().unwrap_or_default();
    let log = git.reflog(&branch_ref(branch))?;
    let start = log.iter().rposition(|entry| match &task.base_entry {
        Some(first) => entry == first,
        None => Some(&entry.id) == task.head.as_ref(),
    });
    let since = log.iter().take(start.unwrap_or(log.len()));
    let since = since.map(|entry| &entry.id).chain(&task.head);
    Ok(since.chain(&task.bases).cloned().collect())
}

/// What the base has had and has no more. The task's own commits are never among them, even if
/// someone merged or picked them into the base and took that back.
fn lost_by_base(git: &Git, task: &Task, tip: &str) -> Result<HashSet<String>> {
    let positions = positions(git, task)?;
    let gone = graph(git, positions.iter().map(String::as_str), tip)?;
    let mut own: HashSet<_> = task.wips.iter().map(|wip| wip.id.clone()).collect();
    if !gone.is_empty() {
        own.extend(made_by(git, task, &MADE_HERE)?);
        // A rebase or an amend also makes commits here, but of changes that may be anyone's.
        let mut written = made_by(git, task, &["commit:"])?;
        written.extend(task.wips.iter().map(|wip| wip.id.clone()));
        let written: HashSet<_> = stamps(git, &written)?.into_values().collect();
        let mut versions = stamps(git, &own)?;
        versions.retain(|_, stamp| written.contains(stamp));
        let candidates = gone.iter().map(|(id, _)| id).collect();
        own.extend(copies(git, versions.keys().collect(), candidates)?);
    }
    let mut lost = HashSet::new();
    for (id, parents) in gone {
        if own.contains(&id) || parents.iter().any(|parent| own.contains(parent)) {
            own.insert(id);
        } else {
            lost.insert(id);
        }
    }
    Ok(lost)
}

/// The commits whose entries in the task's reflogs begin with one of `verbs`.
fn made_by(git: &Git, task: &Task, verbs: &[&str]) -> Result<HashSet<String>> {
    let mut log = git.reflog(&branch_ref(&task.name.branch()))?;
    log.extend(git.reflog("HEAD")?);
    log.retain(|entry| verbs.iter().any(|verb| entry.action.starts_with(verb)));
    Ok(log.into_iter().map(|entry| entry.id).collect())
}

/// The commits that `heads` have and `tip` lacks, each with its parents, and after them.
fn graph<'a>(
    git: &Git,
    heads: impl Iterator<Item = &'a str>,
    tip: &str,
) -> Result<Vec<(String, Vec<String>)>> {
    let order = ["--parents", "--topo-order", "--reverse"];
    let list = git.call([&["rev-list", "--ignore-missing", "--stdin"], &order[..]].concat());
    let range = format!("^{tip}\n") + &Vec::from_iter(heads).join("\n");
    let commit = |line: &str| {
        let mut ids = line.split(' ').map(String::from);
        Some((ids.next()?, ids.collect()))
    };
    Ok(list
        .input(range)
        .text()?
        .lines()
        .filter_map(commit)
        .collect())
}

/// Each commit's author, time and subject, which a copy of it has too.
fn stamps<'a>(
    git: &Git,
    commits: impl IntoIterator<Item = &'a String>,
) -> Result<HashMap<String, String>> {
    let commits = bstr::join("\n", commits);
    if commits.is_empty() {
        return Ok(HashMap::new());
    }
    let which = ["--no-walk", "--no-merges", "--ignore-missing", "--stdin"];
    let list = git.log("%H %at %ae %s", which).input(commits).text()?;
    let halves = list.lines().filter_map(|line| line.split_once(' '));
    Ok(halves.map(|(id, rest)| (id.into(), rest.into())).collect())
}

/// Those of `commits` that have the stamp of an original, and change no other file.
fn copies(git: &Git, originals: Vec<&String>, commits: Vec<&String>) -> Result<HashSet<String>> {
    let mut copies = HashSet::new();
    if originals.is_empty() || commits.is_empty() {
        return Ok(copies);
    }
    let mut by_stamp: HashMap<_, Vec<_>> = HashMap::new();
    for (id, stamp) in stamps(git, originals)? {
        by_stamp.entry(stamp).or_default().push(id);
    }
    for (id, stamp) in stamps(git, commits)? {
        for original in by_stamp.get(&stamp).into_iter().flatten() {
            if git.paths_in(&id)?.is_subset(&git.paths_in(original)?)
                && !git.is_ancestor(&id, original)?
            {
                copies.insert(id.clone());
            }
        }
    }
    Ok(copies)
}

/// One of `commits` that began as a `lost` commit, and that the task has amended.
fn amended_copy<'a>(
    git: &Git,
    task: &Task,
    lost: &HashSet<String>,
    commits: impl Iterator<Item = &'a String>,
) -> Result<Option<String>> {
    if lost.is_empty() {
        return Ok(None);
    }
    let amended = stamps(git, &made_by(git, task, &AMENDED)?)?;
    let mut mixed: HashSet<_> = stamps(git, lost)?.into_values().collect();
    mixed.retain(|stamp| amended.values().any(|it| it == stamp));
    let mut commits = stamps(git, commits.filter(|id| !lost.contains(*id)))?;
    commits.retain(|_, stamp| mixed.contains(stamp));
    Ok(commits.into_keys().min())
}
