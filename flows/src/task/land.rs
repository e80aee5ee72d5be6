//! Landing: a task's work becomes one checked commit. No branch moves until every guard has passed.

use super::branch_move::{Move, Then};
use super::checkout::{self, Checkout};
use super::draft::{commit_turn, guard_additions, report_left_out, rewriting};
use super::proposal::Proposal;
use super::record::Task;
use super::retire::{Departure, Why};
use super::trial::{self, Trial};
use super::{Name, retire};
use crate::error::{Error, Reason, Result};
use crate::git::{Change, Git, Hooks, Trees, Update, short};
use crate::guard::{self, Content};
use crate::lock::Lock;
use crate::terminal::note;
use crate::workspace::Workspace;

/// `resume` accepts an interrupted run's work.
pub fn land(here: &Workspace, name: &Name, message: &str, resume: bool) -> Result<()> {
    guard::repository(&here.tree)?;
    let (tasks, command) = (here.tasks(), format!("land {name}"));
    if here.catch_up_on(name)?.as_ref() == Some(&command) {
        return Ok(());
    }
    let _landing = Lock::wait(&here.home, &trial::lock_name(here))?;
    let workspace = tasks.get(name)?.workspace()?;
    let _lock = Lock::take(&workspace.home, &workspace.tree, name.as_str())?;
    let _turn = commit_turn(&workspace)?;
    let task = tasks.get(name)?;
    if !resume {
        task.guard_interrupted(false)?;
    }
    retire::guard_removal(&task)?;
    let landing = Landing {
        proposal: Proposal::of(&workspace, &task)?,
        here,
        workspace: &workspace,
        task: &task,
        command,
        message,
    };
    landing.land()
}

struct Landing<'a> {
    /// Where the command was given, and the task's folder.
    here: &'a Workspace,
    workspace: &'a Workspace,
    task: &'a Task,
    proposal: Proposal,
    command: String,
    message: &'a str,
}

impl Landing<'_> {
    fn land(&self) -> Result<()> {
        let (git, proposal, name) = (&self.workspace.git, &self.proposal, &self.task.name);
        let changes = git.changes(&git.tree_of(proposal.parent.as_deref())?, &proposal.tree)?;
        if changes.is_empty() {
            // In place, WIP commits that add up to nothing are squashed to nothing.
            self.finish(proposal.parent.clone(), false)?;
            note!("{name} had nothing to land, and has ended.");
            return Ok(());
        }
        if !self.task.in_place() {
            // Asked twice: now, to refuse before slow checks, and after them, for what changed since.
            Checkout::ready_for(self.here, self.task, &proposal.branch, &changes)?;
        }
        let (id, trial) = self.checked_commit(&changes)?;
        let checkout = self.finish(Some(id.clone()), true)?;
        note!("Landed {name} on {} as {}.", proposal.branch, short(&id));
        if let Some(git) = checkout.as_ref().or(trial.as_ref().map(|trial| &trial.git)) {
            let hooks = Hooks::of(git, &self.task.checkout)?;
            hooks.after_commit();
            if checkout.is_some() && !self.task.in_place() {
                // As under git, a hook that runs afterwards cannot fail the command.
                let _ = hooks.run("post-merge", &["0"]);
            }
        }
        Ok(())
    }

    /// A commit of the proposal, on no branch yet, that the guards, checks and hooks have passed.
    fn checked_commit(&self, changes: &[Change]) -> Result<(String, Option<Trial>)> {
        let (workspace, git, proposal) = (self.workspace, &self.workspace.git, &self.proposal);
        let mut content = Content::of(git, &workspace.settings)?;
        content.guard(changes)?;
        guard::message(self.message, "the commit")?;
        let trial = Trial::if_needed(workspace, self.task, proposal)?;
        let (tree, message) = match &trial {
            Some(trial) => {
                trial.check(&workspace.settings)?;
                let message = trial.run_hooks(self.task, proposal, self.message);
                let tree = trial.tree_after_hooks(changes)?;
                let message = message.map_err(|error| self.keep_fixes(&tree, changes, error))?;
                (tree, message)
            }
            None => (
                proposal.tree.clone(),
                git.tidy_message(self.message.as_bytes())?,
            ),
        };
        let (work, additions) = (&proposal.work, git.changes(&proposal.tree, &tree)?);
        guard_additions(&mut content, &additions, &work.status, &work.own)?;
        guard::message(&String::from_utf8_lossy(&message), "the commit")?;
        if git.tip(&proposal.branch)? != proposal.tip || git.resolve("HEAD")? != work.status.head {
            let message = "A commit was made while the checks ran.\nLand again.";
            return Err(Error::refused(Reason::Conflict, message));
        }
        let parents = Vec::from_iter(proposal.parent.as_deref());
        Ok((git.commit(&tree, &parents, &message)?, trial))
    }

    /// A formatter fixes files and then fails. Under `git commit` its fixes would be in the working
    /// tree for the next try, so they are carried there. Gives the refusal, saying so.
    fn keep_fixes(&self, fixed: &str, changes: &[Change], refusal: Error) -> Error {
        let (git, proposal, work) = (&self.workspace.git, &self.proposal, &self.proposal.work);
        let carry = || -> Result<Option<String>> {
            let mut fixes = git.changes(&proposal.tree, fixed)?;
            fixes.retain(|fix| fix.has_content() && changes.iter().any(|it| it.path == fix.path));
            if fixes.is_empty() || self.task.in_place() && !proposal.is_on_branch() {
                return Ok(None);
            }
            let unfixed = git.side_commit(&proposal.tree, &[], "As proposed")?;
            let on_unfixed = |tree| git.side_commit(tree, &[&unfixed], "A side of the merge");
            let fixed = git.tree_with(&proposal.tree, &fixes)?;
            let merged = git.merge(&on_unfixed(&work.tree)?, &on_unfixed(&fixed)?)?;
            if !merged.conflicts.is_empty() {
                let name = &self.task.name;
                return Ok(Some(format!(
                    "It fixed lines that the task lacks. Run `belay sync {name}` first."
                )));
            }
            let moving = Move {
                task: Some(self.task.name.clone()),
                branch: work.status.branch.clone().unwrap_or_default(),
                from: work.status.head.clone(),
                to: work.status.head.clone(),
                update: Some(Update::new(
                    &self.task.folder,
                    self.fixes_to(&merged.tree)?,
                    None,
                )),
                then: Then::Nothing,
            };
            // Under another name than the landing, which finishing this would not complete.
            let paths = fixes.iter().map(|fix| &fix.path);
            rewriting(self.workspace, self.task, &work.status, paths, || {
                moving.make(self.here, "land", "")
            })?;
            Ok(Some("What it fixed is now in the task's folder.".into()))
        };
        match carry() {
            Ok(None) => refusal,
            Ok(Some(said)) => refusal.and(said),
            Err(error) => refusal.and(format!("Its fixes were not kept: {}", error.message())),
        }
    }

    /// Readies the task's folder to take the files of `fixed`.
    fn fixes_to(&self, fixed: &str) -> Result<Option<Trees>> {
        let work = &self.proposal.work;
        if fixed == work.tree {
            return Ok(None);
        }
        let purpose = format!("a hook's fixes to {}", self.task.name);
        checkout::prepare_own(self.workspace, self.task, work, fixed, &purpose)?;
        Ok(Some(Trees::new(&work.tree, fixed)))
    }

    /// Moves the branch to `to` and ends the task. Gives the working tree that followed the branch.
    fn finish(&self, to: Option<String>, has_landed: bool) -> Result<Option<Git>> {
        let (git, proposal, task) = (&self.workspace.git, &self.proposal, self.task);
        let [before, after] = [&proposal.tip, &to].map(|id| git.tree_of(id.as_deref()));
        let trees = Trees::new(&before?, &after?);
        let mut departure = Departure::new(task, Why::Landed);
        let (mut update, mut _checkout) = (None, None);
        if let Some(merged) = &proposal.merge {
            departure.stored = Some(proposal.stored_part(git, &trees.to)?);
            departure.squashed = proposal.work.heads().into_iter().map(Into::into).collect();
            departure.landed = to.clone();
            if merged.base.has_copies || !has_landed && merged.base.ahead > 0 {
                departure.to_keep.extend(proposal.work.status.head.clone());
            }
            if has_landed {
                let changes = git.changes(&trees.from, &trees.to)?;
                _checkout = Checkout::ready_for(self.here, task, &proposal.branch, &changes)?;
                update = (_checkout.as_ref())
                    .map(|it| it.update(task, trees, &changes))
                    .transpose()?;
            }
        } else if proposal.is_on_branch() && to != proposal.tip {
            // A file that a hook took out of the commit stays on disk.
            let mut fixes = git.changes(&proposal.work.tree, &trees.to)?;
            fixes.retain(|fix| !fix.is_deletion());
            let files = self.fixes_to(&git.tree_with(&proposal.work.tree, &fixes)?)?;
            update = Some(Update::new(&task.folder, files, Some(trees)));
        }
        let followed = update.as_ref().map(|update| Git::at(&update.folder));
        let moving = Move {
            task: Some(task.name.clone()),
            branch: proposal.branch.clone(),
            from: proposal.tip.clone(),
            to,
            update,
            then: Then::Depart(departure.into()),
        };
        moving.make(self.here, &self.command, &format!("belay {}", self.command))?;
        report_left_out(&proposal.work.status, &proposal.work.own);
        Ok(followed)
    }
}
