//! A project, and what its user and its agents do in it.
//!
//! Each writes only in a folder of their own, so no merge conflicts, and what a task should land is
//! known. Every write is a word that is written only once, so it can be looked for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::fault;
use crate::support::World;

/// The task that works in the user's checkout.
pub const IN_PLACE: &str = "p";
pub const BASE: &str = "work";

/// Each path, with its word.
pub type Files = BTreeMap<String, String>;

pub struct Task {
    pub folder: PathBuf,
    /// The folder within the project in which its agent writes.
    pub area: String,
    /// Words that only its reflog holds by now.
    pub amended_away: BTreeSet<String>,
}

pub struct Project {
    pub world: World,
    pub checkout: PathBuf,
    pub tasks: BTreeMap<&'static str, Task>,
    /// How many commands were judged, and how many of them a fault struck.
    pub commands: u32,
    pub struck: u32,
    words: u32,
    /// What has happened, which is printed if the test fails.
    pub story: Vec<String>,
}

impl Drop for Project {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.story.join("\n"));
        }
    }
}

impl Project {
    pub fn new(title: &str) -> Self {
        let world = World::with_repository();
        fault::build_library(&world);
        fs::create_dir(world.path("tmp")).unwrap();
        let mut project = Self {
            checkout: world.path("repo"),
            world,
            tasks: BTreeMap::new(),
            commands: 0,
            struck: 0,
            words: 0,
            story: vec![title.into()],
        };
        let checkout = project.checkout.clone();
        fs::write(checkout.join(".gitignore"), "*.log\n").unwrap();
        for path in [
            "a/0",
            "a/1",
            "b/0",
            "user/0",
            "user/1",
            "rest/0",
            "rest/1",
            "rest/deep/2",
        ] {
            project.write(&checkout, path);
        }
        project.git(&checkout, &["switch", "-qc", BASE]);
        project.git(&checkout, &["add", "."]);
        project.git(&checkout, &["commit", "-qm", "files"]);
        project
    }

    /// With a check, landing makes a trial worktree.
    pub fn add_check(&self) {
        self.git(
            &self.checkout,
            &["config", "belay.check", "test -e README.md"],
        );
    }

    pub fn is_open(&self, name: &str) -> bool {
        self.tasks.contains_key(name)
    }

    pub fn belay(&self, folder: &Path, words: &[&str]) -> Command {
        let program = std::env::var("BELAY_MODEL_PROGRAM");
        let mut belay = self.world.command(program.as_deref().unwrap_or("belay"));
        belay
            .current_dir(folder)
            .args(words)
            .env("TMPDIR", self.world.path("tmp"));
        belay
    }

    /// `None` if git fails.
    pub fn try_git(&self, folder: &Path, words: &[&str]) -> Option<String> {
        let output = self
            .world
            .command("git")
            .current_dir(folder)
            .args(words)
            .output()
            .unwrap();
        output
            .status
            .success()
            .then(|| String::from_utf8(output.stdout).unwrap())
    }

    #[track_caller]
    pub fn git(&self, folder: &Path, words: &[&str]) -> String {
        let output = self.try_git(folder, words);
        output.unwrap_or_else(|| panic!("git {words:?} failed in {}", folder.display()))
    }

    pub fn word(&mut self) -> String {
        self.words += 1;
        format!("word{}.", self.words)
    }

    pub fn write(&mut self, folder: &Path, path: &str) {
        let (file, word) = (folder.join(path), self.word());
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, format!("{word}\n")).unwrap();
        self.story.push(format!("{word} is written to {path}"));
    }

    /// Runs git as someone would who is not put out if it has nothing to do.
    fn someone_runs(&mut self, folder: &Path, words: &[&str]) -> bool {
        let worked = self.try_git(folder, words).is_some();
        let place = folder.file_name().unwrap().display();
        self.story
            .push(format!("in {place}, git {}: {worked}", words.join(" ")));
        worked
    }

    fn head_is_by(&self, folder: &Path, who: &str) -> bool {
        self.git(folder, &["log", "-1", "--format=%s"])
            .starts_with(who)
    }

    pub fn user_edits(&mut self, file: u32) {
        self.write(&self.checkout.clone(), &format!("user/{file}"));
    }

    pub fn user_stages(&mut self, file: u32) {
        self.someone_runs(&self.checkout.clone(), &["add", &format!("user/{file}")]);
    }

    pub fn user_commits(&mut self, file: u32) {
        let message = format!("user {}", self.word());
        self.user_commits_with(file, &["-m", &message]);
    }

    pub fn user_amends(&mut self, file: u32) {
        if self.head_is_by(&self.checkout, "user") {
            self.user_commits_with(file, &["--amend", "--no-edit"]);
        }
    }

    fn user_commits_with(&mut self, file: u32, how: &[&str]) {
        self.user_edits(file);
        self.user_stages(file);
        let path = format!("user/{file}");
        self.someone_runs(&self.checkout.clone(), &[&["commit", &path], how].concat());
    }

    pub fn user_resets(&mut self) {
        if self.head_is_by(&self.checkout, "user") {
            self.someone_runs(&self.checkout.clone(), &["reset", "--keep", "HEAD~"]);
        }
    }

    /// In place, the agent writes during a run, so that the user's edits between runs stay theirs.
    pub fn agent_edits(&mut self, name: &str, file: &str) {
        let Task { folder, area, .. } = &self.tasks[name];
        let (folder, area) = (folder.clone(), area.clone());
        if name != IN_PLACE {
            return self.write(&folder, &format!("{area}/{file}"));
        }
        let script = format!("mkdir -p {area}; echo {} >{area}/{file}", self.word());
        let run = self
            .belay(&folder, &["run", name, "--", "sh", "-c", &script])
            .output()
            .unwrap();
        assert!(run.status.success(), "{run:?}");
        self.story.push(format!("belay run {name} -- {script}"));
    }

    pub fn agent_deletes(&mut self, name: &str, file: u32) {
        let task = &self.tasks[name];
        if fs::remove_file(task.folder.join(&task.area).join(file.to_string())).is_ok() {
            self.story.push(format!("{}/{file} is deleted", task.area));
        }
    }

    pub fn agent_stages(&mut self, name: &str) {
        self.someone_runs(&self.tasks[name].folder.clone(), &["add", "-A"]);
    }

    pub fn agent_commits(&mut self, name: &str) {
        self.agent_stages(name);
        let message = format!("agent {}", self.word());
        self.someone_runs(
            &self.tasks[name].folder.clone(),
            &["commit", "-m", &message],
        );
    }

    pub fn agent_amends(&mut self, name: &str) {
        let folder = self.tasks[name].folder.clone();
        if !self.head_is_by(&folder, "agent") {
            return;
        }
        let patch = self.git(&folder, &["show", "--format="]);
        self.agent_edits(name, "0");
        self.agent_stages(name);
        self.someone_runs(&folder, &["commit", "--amend", "--no-edit"]);
        let added = patch.lines().filter(|line| line.starts_with("+word"));
        let task = self.tasks.get_mut(name).unwrap();
        task.amended_away
            .extend(added.map(|line| line[1..].to_owned()));
    }

    /// `how` is `merge` or `rebase`. Either conflicts if the base has rewritten what the task has.
    pub fn agent_catches_up(&mut self, name: &str, how: &str) {
        self.agent_commits(name);
        let folder = self.tasks[name].folder.clone();
        if !self.someone_runs(&folder, &[how, BASE]) {
            assert!(self.someone_runs(&folder, &[how, "--abort"]));
        }
    }
}
