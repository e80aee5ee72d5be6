//! Pushing exactly the commit that a person approved, to the branch of the same name.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::error::{Error, Reason, Result};
use crate::git::{Call, Git, branch_ref, command_in, fields, listed, short};
use crate::guard::{self, Content};
use crate::settings::Settings;
use crate::terminal::{self, count, note, say};
use crate::workspace::Workspace;

/// Fewer digits than this do not show that someone has seen the commit.
const SHORTEST_APPROVAL: usize = 7;

pub fn publish(workspace: &Workspace, approval: Option<&str>, pull_request: bool) -> Result<()> {
    guard::repository(&workspace.tree)?;
    let status = workspace.git.status()?;
    guard::settled(&workspace.tree, &status)?;
    let branch = guard::on_branch(&workspace.tree, &status.branch)?;
    let no_commit = || Error::failed(format!("{branch} has no commit to publish"));
    let head = status.head.as_deref().ok_or_else(no_commit)?;
    let remote = remote_for(workspace, branch)?;
    let git = workspace.git.without_replacements();
    let outgoing = Outgoing::find(&git, &remote, branch, head)?;
    if outgoing.is_there && !pull_request {
        note!("{remote} already has {branch} at {}.", short(head));
        return Ok(());
    }
    let summary = outgoing.inspect(&git, &workspace.settings)?;
    let commits = count(outgoing.commits.len(), "commit");
    say!("{commits} would leave for {branch} on {remote}, up to {head}{summary}");

    let question = match pull_request {
        true => "Push, and open a pull request?",
        false => "Push?",
    };
    let approved = match approval {
        Some(id) => id.len() >= SHORTEST_APPROVAL && head.starts_with(&id.to_lowercase()),
        None => terminal::approved(question),
    };
    if !approved {
        let advice = format!(
            "To push this, run `belay publish --approve {}`.",
            short(head)
        );
        let message = format!("Nobody has approved the head of {branch} by its id.\n{advice}");
        return Err(Error::refused(Reason::NotApproved, message));
    }
    if !outgoing.is_there {
        push(&workspace.git, &remote, branch, head)?;
        note!("Pushed {} to {branch} on {remote}.", short(head));
    }
    if pull_request {
        open_pull_request(workspace, &remote, branch)?;
    }
    Ok(())
}

fn remote_for(workspace: &Workspace, branch: &str) -> Result<String> {
    let remotes = workspace.git.call(["remote"]).text()?;
    let remotes: Vec<_> = remotes.lines().collect();
    let keys = [
        format!("branch.{branch}.pushRemote"),
        "remote.pushDefault".into(),
        format!("branch.{branch}.remote"),
    ];
    let configured = keys
        .iter()
        .filter_map(|key| workspace.settings.raw.last(key));
    let only = remotes.first().filter(|_| remotes.len() == 1);
    let mut candidates = configured.chain(["origin"]).chain(only.copied());
    let remote = candidates.find(|name| remotes.contains(name));
    remote.map(String::from).ok_or_else(|| {
        let advice = "Add one with `git remote add origin URL`, or set remote.pushDefault.";
        Error::failed(format!("there is no remote to publish to\n{advice}"))
    })
}

struct Outgoing {
    /// The messages of the commits that the remote lacks, by id, oldest first.
    commits: Vec<(String, String)>,
    /// Whether the remote's branch is at this commit already.
    is_there: bool,
}

impl Outgoing {
    /// Asks the remote what it has: tracking branches may be stale, or of another address.
    fn find(git: &Git, remote: &str, branch: &str, head: &str) -> Result<Self> {
        let (mut commits, mut is_there, mut seen) = (Vec::new(), true, HashSet::new());
        let addresses = git.call(["remote", "get-url", "--push", "--all", "--", remote]);
        for address in addresses.text()?.lines() {
            let list = git.call(["ls-remote", "--heads", "--", address]).text()?;
            let tips = list
                .lines()
                .filter_map(|line| line.split_once("\trefs/heads/"));
            let tips: BTreeMap<_, _> = tips.map(|(id, name)| (name, id)).collect();
            is_there &= tips.get(branch) == Some(&head);
            let range = format!("{head}\n{}", exclusions(git, remote, &tips)?);
            let log = git.log("%H %B%x00", ["--ignore-missing", "--stdin", "--reverse"]);
            let log = log.input(range);
            for entry in fields(&log.bytes()?) {
                let entry = String::from_utf8_lossy(entry);
                if let Some((id, message)) = entry.trim_start().split_once(' ')
                    && seen.insert(id.to_owned())
                {
                    commits.push((id.into(), message.into()));
                }
            }
        }
        Ok(Self { commits, is_there })
    }

    /// Guards every commit, and then describes them all.
    fn inspect(&self, git: &Git, settings: &Settings) -> Result<String> {
        let mut summary = String::new();
        for (id, message) in &self.commits {
            guard::message(message, &format!("commit {}", short(id)))?;
            let subject = message.lines().next().unwrap_or_default();
            let subject = subject.replace(char::is_control, " ");
            summary += &format!("\n  {} {subject}", short(id));
        }
        if !self.commits.is_empty() {
            let ids: Vec<_> = self.commits.iter().map(|(id, _)| id.as_str()).collect();
            let mut content = Content::of(git, settings)?;
            let mut paths = BTreeSet::new();
            for (id, changes) in git.changes_of(&ids)? {
                content.guard_commit(short(&id), &changes)?;
                paths.extend(changes.into_iter().map(|change| change.path));
            }
            summary += &format!(
                "\nThey change {}:\n{}",
                count(paths.len(), "file"),
                listed(paths)
            );
        }
        Ok(summary)
    }
}

/// `^ID` for each of the remote's branches or, where it has moved on, for what was last fetched.
fn exclusions(git: &Git, remote: &str, tips: &BTreeMap<&str, &str>) -> Result<String> {
    let ids: String = tips.values().map(|id| format!("{id}\n")).collect();
    let known = git.call(["cat-file", "--batch-check"]).input(ids).text()?;
    let lines = tips.iter().zip(known.lines()).map(|((name, id), answer)| {
        match answer.ends_with(" missing") {
            true => format!("^refs/remotes/{remote}/{name}\n"),
            false => format!("^{id}\n"),
        }
    });
    Ok(lines.collect())
}

/// The commit is named by its id, and every setting that would send more is overridden.
fn push(git: &Git, remote: &str, branch: &str, head: &str) -> Result<()> {
    let no_mirror = format!("remote.{remote}.mirror=false");
    let refspec = format!("{head}:{}", branch_ref(branch));
    let only = ["--no-follow-tags", "--recurse-submodules=no", "--"];
    let start = ["-c", &no_mirror, "push", "--porcelain"];
    let mut push = git.call([&start[..], &only, &[remote, &refspec]].concat());
    let output = push.output()?;
    match output.status.code() {
        Some(0) => Ok(()),
        // Once past the pre-push hook, git reports on the ref, whatever became of it.
        Some(1) if !output.said().contains(&format!("\t{refspec}\t")) => {
            let message = format!("The pre-push hook failed.\n{}", output.said());
            Err(Error::refused(Reason::CheckFailed, message))
        }
        _ => Err(push.failure(&output)),
    }
}

fn open_pull_request(workspace: &Workspace, remote: &str, branch: &str) -> Result<()> {
    let head = match fork_owner(workspace, remote)? {
        Some(owner) => format!("{owner}:{branch}"),
        None => branch.into(),
    };
    let mut gh = command_in(&workspace.tree.root, "gh");
    gh.args(["pr", "create", "--fill", "--head", &head]);
    if let Some((task, _)) = workspace.tasks().current(&workspace.tree)?
        && let Some(base) = task.branch.filter(|base| base != branch)
    {
        gh.args(["--base", &base]);
    }
    let address = Call::new(gh).text().map_err(|error| {
        let advice = "The branch is pushed. Once `gh` works, run this again for the pull request.";
        Error::failed(format!("{}\n{advice}", error.message()))
    })?;
    say!("{address}");
    Ok(())
}

/// The owner of `remote`, if gh may open the request in a repository that someone else owns.
/// gh looks for a bare branch name in that repository, and not where the branch was pushed.
fn fork_owner(workspace: &Workspace, remote: &str) -> Result<Option<String>> {
    let (git, raw) = (&workspace.git, &workspace.settings.raw);
    let owner_of_remote = |remote: &str| -> Result<Option<String>> {
        let rewritten = git.call(["remote", "get-url", "--push", "--", remote]);
        let written = ["pushurl", "url"].map(|key| raw.last(&format!("remote.{remote}.{key}")));
        let written = written.into_iter().flatten().next();
        Ok(owner_in(&rewritten.text()?).or_else(|| owner_in(written?)))
    };
    let Some(owner) = owner_of_remote(remote)? else {
        return Ok(None);
    };
    // Besides the remotes, gh takes [HOST/]OWNER/REPO from a variable and from its own setting.
    let mut named: Vec<_> = std::env::var("GH_REPO").into_iter().collect();
    let mut owners = Vec::new();
    for other in git.call(["remote"]).text()?.lines() {
        owners.extend(owner_of_remote(other)?);
        owners.extend(raw.last(&format!("remote.{other}.url")).and_then(owner_in));
        let default = raw.last(&format!("remote.{other}.gh-resolved"));
        named.extend(default.map(String::from));
    }
    let named = named.iter().filter_map(|name| name.rsplit('/').nth(1));
    let mut owners = owners.iter().map(String::as_str).chain(named);
    let is_fork = owners.any(|other| !other.eq_ignore_ascii_case(&owner));
    Ok(is_fork.then_some(owner))
}

/// OWNER in `SCHEME://HOST/OWNER/REPO` or `HOST:OWNER/REPO`.
fn owner_in(address: &str) -> Option<String> {
    let (host, path) = match address.split_once("://") {
        Some((_, rest)) => rest.split_once('/')?,
        None => address.split_once(':')?,
    };
    let (owner, repository) = path.trim_matches('/').split_once('/')?;
    let is_hosted = !host.is_empty() && !host.contains('/') && !repository.contains('/');
    is_hosted.then(|| owner.into())
}
