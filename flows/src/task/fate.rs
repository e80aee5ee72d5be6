//! What became of a file that held the user's uncommitted changes, and that differs now,
//! and of a submodule that differs though nobody has touched it.

use crate::error::Result;
use crate::git::{Git, ReflogEntry, RepoPath, Status, fields};

/// How far back in HEAD's reflog the answer is looked for.
const MOST_MOVES: usize = 1000;

pub enum Fate {
    /// Someone wrote to it.
    Edited,
    /// The user committed it, after which it is nobody's.
    Committed,
    /// A rebase, merge or switch changed the file and took the user's changes along, as
    /// `--autostash` does. They are still the user's, perhaps under a new name.
    Carried { to: Option<RepoPath> },
}

impl Fate {
    /// `committed` is the blob that HEAD had at `path` when the user's changes were seen.
    pub fn of(
        git: &Git,
        status: &Status,
        path: &RepoPath,
        committed: Option<&str>,
    ) -> Result<Self> {
        let blob_in = |commit: &str| {
            let mut name = std::ffi::OsString::from(format!("{commit}:"));
            name.push(&**path);
            git.call(["rev-parse", "-q", "--verify"]).arg(name).maybe()
        };
        let Some(head) = &status.head else {
            return Ok(Self::Edited);
        };
        let mut newer = blob_in(head)?;
        if newer.as_deref() == committed {
            return Ok(Self::Edited);
        }
        let (is_gone, log) = (newer.is_none(), git.reflog("HEAD")?);
        for (place, entry) in log.iter().enumerate().take(MOST_MOVES) {
            let before = log.get(place + 1).map(|earlier| &earlier.id);
            let older = before.map(|id| blob_in(id)).transpose()?.flatten();
            // Belay commits none of the user's files, so a commit of this one was their decision.
            if is_commit(entry) && older != newer {
                return Ok(Self::Committed);
            }
            if let Some(before) = before.filter(|_| older.as_deref() == committed) {
                let to = is_gone.then(|| new_name(git, before, head, path));
                let to = to.transpose()?.flatten();
                return Ok(Self::Carried { to });
            }
            newer = older;
        }
        Ok(Self::Carried { to: None })
    }
}

/// Whether a submodule is at the commit that HEAD named before a merge, rebase or switch. Git leaves
/// it there, and to commit that would take back someone else's update.
pub fn was_left_behind(git: &Git, submodule: &RepoPath) -> Result<bool> {
    let Some(checked_out) = Git::at(&git.root().join(submodule)).resolve("HEAD")? else {
        return Ok(false);
    };
    let log = git.reflog("HEAD")?;
    let steps = log.windows(2).map(|pair| (&pair[0].id, &pair[1].id));
    for (to, change) in git.changes_at(submodule, steps.take(MOST_MOVES))? {
        if (log.iter()).any(|entry| entry.id == to && is_commit(entry)) {
            break;
        }
        if change.old.contains(&checked_out) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether HEAD moved to a commit of someone's own changes.
fn is_commit(entry: &ReflogEntry) -> bool {
    entry.action.starts_with("commit") && !entry.action.contains("(merge)")
}

fn new_name(git: &Git, from: &str, to: &str, path: &RepoPath) -> Result<Option<RepoPath>> {
    let renames = [
        "diff-tree",
        "-r",
        "-z",
        "-M",
        "--diff-filter=R",
        "--name-status",
        from,
        to,
    ];
    let list = git.call(renames).bytes()?;
    let fields: Vec<_> = fields(&list).collect();
    let mut renames = fields.chunks_exact(3);
    Ok(renames
        .find(|one| one[1] == path.bytes())
        .map(|one| RepoPath::new(one[2])))
}
