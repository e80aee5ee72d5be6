//! Running one belay command, perhaps under a fault, and judging what it and its recovery leave.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use walkdir::WalkDir;

use super::fault::Fault;
use super::project::{BASE, Files, IN_PLACE, Project, Task};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Start,
    Wip,
    Sync,
    Land,
    Drop,
    Rollback,
}

/// A working tree at one moment.
#[derive(Clone, Debug, PartialEq)]
struct Tree {
    disk: Files,
    index: Files,
    head: Files,
}

/// Every working tree at one moment. The checkout's name is empty.
type Trees = BTreeMap<&'static str, Tree>;

fn on_disk(folder: &Path) -> Files {
    let entries = WalkDir::new(folder).into_iter();
    let entries = entries
        .filter_entry(|entry| entry.file_name() != ".git")
        .flatten();
    let read = |entry: walkdir::DirEntry| {
        let path = entry
            .path()
            .strip_prefix(folder)
            .unwrap()
            .display()
            .to_string();
        Some((
            path,
            fs::read_to_string(entry.path()).ok()?.trim_end().into(),
        ))
    };
    entries.filter_map(read).collect()
}

fn only(files: &Files, wanted: impl Fn(&str) -> bool) -> Files {
    let files = files.iter().filter(|(path, _)| wanted(path));
    files
        .map(|(path, word)| (path.clone(), word.clone()))
        .collect()
}

/// `base`, with the files in `area` as `work` has them, less those that are ignored.
fn with_work(base: &Files, area: &str, work: &Files) -> Files {
    let is_in_area = |path: &str| Path::new(path).starts_with(area);
    let mut files = only(base, |path| !is_in_area(path));
    files.extend(only(work, |path| {
        is_in_area(path) && !path.ends_with(".log")
    }));
    files
}

impl Project {
    /// The first fault is for the command, and the second for the first try at recovering from it.
    pub fn belay_does(&mut self, verb: Verb, name: &'static str, faults: [Option<Fault>; 2]) {
        if name == IN_PLACE && matches!(verb, Verb::Wip | Verb::Land) {
            // What changes after a task's last run counts as its own, so this is one more run.
            self.agent_edits(name, "0");
        }
        let checkpoint = (verb == Verb::Rollback).then(|| self.checkpoint_and_edit(name));
        let (before, message) = (self.trees(), self.word());
        let folder = self.tasks.get(name).map(|task| task.folder.clone());
        let (place, words) = match verb {
            Verb::Start if name == IN_PLACE => (None, vec!["start", name, "--in-place"]),
            Verb::Start => (None, vec!["start", name]),
            Verb::Wip => (folder, vec!["wip", "-m", &message]),
            Verb::Sync => (None, vec!["sync", name]),
            Verb::Land => (None, vec!["land", name, "-m", &message]),
            Verb::Drop => (None, vec!["drop", name]),
            Verb::Rollback => (folder, vec!["rollback", "1", "--yes"]),
        };
        let place = place.unwrap_or(self.checkout.clone());
        let (output, was_struck) = self.run(&place, &words, faults[0]);
        self.commands += 1;
        self.struck += u32::from(was_struck);
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        let is_done = output.status.success();
        // In place, landing refuses to rewrite a commit that lies on top of the task's.
        let is_refused = name == IN_PLACE && said.contains("is not the task's");
        assert!(
            is_done || was_struck || is_refused,
            "it failed with no fault"
        );
        if was_struck && faults[1].is_some() {
            self.run(&place, &["status"], faults[1]);
        }

        let open = self.recover(&place);
        let ended = self.note_open_tasks(name, &open);
        match verb {
            Verb::Start => assert!(!is_done || self.is_open(name), "it is not open"),
            Verb::Land | Verb::Drop => assert!(!is_done || ended.is_some(), "it is still open"),
            _ => assert!(ended.is_none(), "it has ended"),
        }
        let after = self.trees();
        let Some(task) = ended.as_ref().or(self.tasks.get(name)) else {
            assert_eq!(
                after, before,
                "a start that never happened changed something"
            );
            return self.check_nothing_is_half_done();
        };
        let own = if name == IN_PLACE { "" } else { name };
        let outcome = Outcome {
            verb,
            is_done,
            has_ended: ended.is_some(),
            own,
            area: &task.area,
            before: &before,
            after: &after,
        };
        outcome.check_checkout();
        // A full disk is an error that a rollback reports, with the paths that it could not restore.
        let is_partial = faults.iter().flatten().any(|fault| fault.kind == "full");
        outcome.check_worktrees(checkpoint.as_ref(), is_partial);
        self.check_no_word_is_lost(&outcome, &task.amended_away);
        self.check_nothing_is_half_done();
        if name == IN_PLACE && verb == Verb::Start {
            // Until a run has ended, every edit in place counts as the task's, even the user's.
            self.agent_edits(name, "0");
        }
    }

    fn run(&mut self, folder: &Path, words: &[&str], fault: Option<Fault>) -> (Output, bool) {
        let mut belay = self.belay(folder, words);
        let (output, was_struck) = match fault {
            Some(fault) => fault.run(&self.world, &mut belay),
            None => (belay.output().unwrap(), false),
        };
        let (said, fault) = (
            String::from_utf8_lossy(&output.stderr),
            fault.filter(|_| was_struck),
        );
        let words = words.join(" ");
        self.story.push(format!(
            "belay {words}, {fault:?}: {}\n{said}",
            output.status
        ));
        (output, was_struck)
    }

    /// Gives the files that `rollback 1` is to bring back.
    fn checkpoint_and_edit(&mut self, name: &str) -> Files {
        let folder = self.tasks[name].folder.clone();
        assert!(self.run(&folder, &["checkpoint"], None).0.status.success());
        let files = on_disk(&folder);
        for file in ["0", "1", "2"] {
            self.agent_edits(name, file);
        }
        files
    }

    /// Runs the next command, and gives the folder of each task that it says is open.
    fn recover(&mut self, folder: &Path) -> BTreeMap<String, PathBuf> {
        let (status, _) = self.run(folder, &["status", "--json"], None);
        assert!(status.status.success(), "the next command failed");
        let status: serde_json::Value = serde_json::from_slice(&status.stdout).unwrap();
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let tasks = status["tasks"].as_array().unwrap().iter();
        tasks
            .map(|task| (text(&task["name"]), text(&task["folder"]).into()))
            .collect()
    }

    /// Gives the task `name` if it has ended.
    fn note_open_tasks(
        &mut self,
        name: &'static str,
        open: &BTreeMap<String, PathBuf>,
    ) -> Option<Task> {
        let mut ended = None;
        match open.get(name) {
            None => ended = self.tasks.remove(name),
            Some(folder) if !self.is_open(name) => {
                let task = Task {
                    folder: folder.clone(),
                    // What a dropped task leaves in the checkout is the user's from then on.
                    area: if name == IN_PLACE {
                        self.word()
                    } else {
                        name.into()
                    },
                    amended_away: BTreeSet::new(),
                };
                self.tasks.insert(name, task);
            }
            Some(_) => {}
        }
        assert!(
            open.keys().eq(self.tasks.keys()),
            "the open tasks are {open:?}"
        );
        ended
    }

    fn trees(&self) -> Trees {
        let tree = |folder: &Path| {
            let words = |place: &str, label: &str| -> Files {
                let lines = self
                    .try_git(folder, &["grep", "-e", ".", place])
                    .unwrap_or_default();
                let halves = lines
                    .lines()
                    .filter_map(|line| line.strip_prefix(label)?.split_once(':'));
                halves
                    .map(|(path, word)| (path.into(), word.into()))
                    .collect()
            };
            Tree {
                disk: on_disk(folder),
                index: words("--cached", ""),
                head: words("HEAD", "HEAD:"),
            }
        };
        let worktrees = self.tasks.iter().filter(|(name, _)| **name != IN_PLACE);
        let worktrees = worktrees.map(|(name, task)| (*name, tree(&task.folder)));
        worktrees.chain([("", tree(&self.checkout))]).collect()
    }

    /// Every word that was on disk, staged or in a task's reflog is still to be found.
    fn check_no_word_is_lost(&self, outcome: &Outcome, amended_away: &BTreeSet<String>) {
        let Some(tree) = outcome.before.get(outcome.own) else {
            return;
        };
        let mut owed: BTreeSet<_> = tree.disk.values().collect();
        // As under `git commit -a`, a WIP commit of a file supersedes its staged version.
        if outcome.verb != Verb::Wip {
            let staged = tree
                .index
                .iter()
                .filter(|(path, word)| tree.head.get(*path) != Some(word));
            owed.extend(staged.map(|(_, word)| word));
        }
        if outcome.has_ended {
            owed.extend(
                amended_away
                    .iter()
                    .filter(|word| !tree.head.values().any(|it| it == *word)),
            );
        }
        let history = ["log", "--all", "-m", "-p", "--format="];
        let mut kept = self.git(&self.checkout, &history);
        let store = self.world.path("belay/store");
        if outcome.verb == Verb::Rollback {
            kept += &self.git(&store, &history);
        }
        kept.extend(on_disk(&self.world.path("belay/aside")).into_values());
        for tree in outcome.after.values() {
            kept.extend(tree.disk.values().chain(tree.index.values()).cloned());
        }
        // What the base has lost is not the task's to keep.
        owed.retain(|word| !kept.contains(*word) && !self.is_in_reflog_of_base(word));
        assert!(owed.is_empty(), "these are lost: {owed:?}");
    }

    fn is_in_reflog_of_base(&self, word: &str) -> bool {
        let log = ["log", "-g", "-p", "--format=", BASE];
        self.git(&self.checkout, &log).contains(word)
    }

    /// Git knows a branch and a worktree for each open task and for no other, and has no lock taken.
    fn check_nothing_is_half_done(&self) {
        let names = self.tasks.keys().filter(|name| **name != IN_PLACE);
        let branches: String = names.clone().map(|name| format!("{name}\n")).collect();
        let list = [
            "for-each-ref",
            "--format=%(refname:lstrip=3)",
            "refs/heads/belay",
        ];
        assert_eq!(
            self.git(&self.checkout, &list),
            branches,
            "the tasks' branches"
        );
        let worktrees = self.git(&self.checkout, &["worktree", "list"]);
        assert_eq!(worktrees.lines().count(), 1 + names.count(), "{worktrees}");
        let files = WalkDir::new(self.checkout.join(".git"))
            .into_iter()
            .flatten();
        let mut locks =
            files.filter(|file| file.path().extension().is_some_and(|end| end == "lock"));
        assert_eq!(locks.next().map(walkdir::DirEntry::into_path), None);
    }
}

/// What one command on one task did.
struct Outcome<'a> {
    verb: Verb,
    /// Whether it exited 0. If not, it may have happened in full or not at all.
    is_done: bool,
    has_ended: bool,
    /// The name of the task's tree, and the folder within it that is the task's.
    own: &'a str,
    area: &'a str,
    before: &'a Trees,
    after: &'a Trees,
}

impl Outcome<'_> {
    /// The base has gained exactly the task's work or nothing, and the user's changes are intact.
    fn check_checkout(&self) {
        let (before, after) = (&self.before[""], &self.after[""]);
        let gains = match self.verb {
            Verb::Land => self.has_ended,
            Verb::Wip => self.own.is_empty() && (self.is_done || after.head != before.head),
            _ => false,
        };
        let mut expected = before.clone();
        if gains {
            let work = &self.before[self.own].disk;
            expected.head = with_work(&before.head, self.area, work);
            expected.index = with_work(&before.index, self.area, work);
            if !self.own.is_empty() {
                expected.disk = with_work(&before.disk, self.area, work);
            }
        }
        assert_eq!(after.head, expected.head, "the base");
        assert_eq!(*after, expected, "the user's checkout");
    }

    /// Each worktree is as the whole command leaves it, or as it was.
    fn check_worktrees(&self, checkpoint: Option<&Files>, may_be_partial: bool) {
        let base = &self.after[""].head;
        for (name, after) in self.after.iter().filter(|(name, _)| !name.is_empty()) {
            let Some(before) = self.before.get(name) else {
                assert_eq!(
                    [&after.disk, &after.index, &after.head],
                    [base; 3],
                    "a new worktree"
                );
                continue;
            };
            let mut whole = before.clone();
            let ignored = only(&before.disk, |path| path.ends_with(".log"));
            match self.verb {
                _ if *name != self.own => {}
                Verb::Wip => {
                    whole.head = with_work(&before.head, self.area, &before.disk);
                    // A staged version of a file that is back as it was committed stays staged.
                    whole
                        .index
                        .retain(|path, _| before.head.get(path) == whole.head.get(path));
                    whole.index.extend(only(&whole.head, |path| {
                        before.head.get(path) != whole.head.get(path)
                    }));
                }
                Verb::Sync => {
                    whole.head = with_work(base, self.area, &before.head);
                    whole.index = with_work(base, self.area, &before.index);
                    whole.disk = with_work(base, self.area, &before.disk);
                    whole.disk.extend(ignored);
                }
                Verb::Rollback if may_be_partial && !self.is_done => {
                    whole.disk = after.disk.clone()
                }
                Verb::Rollback => whole.disk = checkpoint.unwrap().clone(),
                Verb::Start | Verb::Land | Verb::Drop => {}
            }
            if self.is_done || after != before {
                assert_eq!(*after, whole, "the worktree of {name}");
            }
        }
    }
}
