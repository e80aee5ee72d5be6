//! `verify --watch`: which edits start a round, and which passes outlive it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use docanary::receipt::{ClaimRecord, Status};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{DOCANARY, Project};

/// A watcher whose first round has passed.
struct Watching<'a> {
    project: &'a Project,
    child: Child,
    rounds: Receiver<String>,
}

impl<'a> Watching<'a> {
    fn new(project: &'a Project, folder: &str) -> Self {
        let mut command = project.process(DOCANARY);
        let receipt = project.path(".docanary/receipt.json");
        command
            .args(["verify", "--watch", "--receipt"])
            .arg(receipt);
        command.current_dir(project.path(folder));
        command.stdout(File::create(project.path("log")).unwrap());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let (sender, rounds) = mpsc::channel();
        thread::spawn(move || {
            let mut ends = lines
                .map_while(Result::ok)
                .filter(|it| it.starts_with("Watching"));
            ends.try_for_each(|line| sender.send(line))
        });
        let watching = Self {
            project,
            child,
            rounds,
        };
        assert_eq!(watching.round().status, Status::Pass);
        watching
    }

    fn round(&self) -> ClaimRecord {
        self.rounds.recv_timeout(Duration::from_secs(60)).unwrap();
        self.project.receipt().claims.remove(0)
    }

    /// In one step, so that no round can see half of it.
    fn save(&self, name: &str, content: &str) -> ClaimRecord {
        self.project.write("draft~", content);
        std::fs::rename(self.project.path("draft~"), self.project.path(name)).unwrap();
        self.round()
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        self.child.wait().unwrap();
    }
}

const BROKEN: &str = "#!/bin/sh\necho bye\n";

#[test]
fn only_what_an_edit_can_affect_is_rerun() {
    let project = Project::greeter();
    let watching = Watching::new(&project, "");
    project.write(".README.md.swp", "an editor's");
    let readme = project.read("README.md") + "\n## Licence\n";
    assert!(watching.save("README.md", &readme).runs[0].reused);
    assert_eq!(watching.save("bin/greet", BROKEN).status, Status::Fail);
}

#[test]
fn no_pass_is_kept_that_can_reach_the_project_through_env_or_a_fixture() {
    for (env, script) in [
        ("env: {DATA: $PROJECT/canaries}", "cat $DATA/wanted"),
        ("", "cat $PROJECT/canaries/wanted"),
    ] {
        let canary = "{fixture: f, steps: [{run: 'greet | diff - <(sh wanted.sh)'}]}";
        let project = Project::with_canary(canary);
        project
            .append("docanary.yaml", env)
            .write("fixtures/f/wanted.sh", script)
            .write("canaries/wanted", "hello\n");
        let after = Watching::new(&project, "").save("canaries/wanted", "bye\n");
        assert_eq!(after.status, Status::Fail, "{script}");
    }
}

#[test]
fn a_subject_is_watched_though_it_is_ignored() {
    let project = Project::greeter();
    project.write(".gitignore", "bin/\n");
    let after = Watching::new(&project, "").save("bin/greet", BROKEN);
    assert_eq!(after.status, Status::Fail);
}

#[test]
fn a_subject_is_watched_outside_the_project_and_no_outer_ignore_file_hides_an_edit() {
    let outer = Project::greeter();
    for name in ["README.md", "claims/readme.yaml", "canaries/greet.yaml"] {
        outer.write(&format!("inner/{name}"), outer.read(name));
    }
    outer
        .write(".gitignore", "*\n")
        .write("bin/greet", "#!/bin/sh\ncat $PROJECT/word\n")
        .write("inner/word", "hello")
        .write(
            "inner/docanary.yaml",
            "subjects: {greet: {path: ../bin/greet}}",
        )
        .git(&["init", "-q", "inner"]);
    let watching = Watching::new(&outer, "inner");
    assert_eq!(watching.save("inner/word", "bye").status, Status::Fail);
    let mended = watching.save("bin/greet", "#!/bin/sh\necho hello\n");
    assert_eq!(mended.status, Status::Pass);
}

#[test]
fn a_script_that_is_no_subject_reruns_everything() {
    let project = Project::with_canary("steps: [{run: greet, stdout: hello}]");
    let path = format!("env: {{PATH: '{}:$PATH'}}", project.path("bin").display());
    project.write("docanary.yaml", path);
    let watching = Watching::new(&project, "");
    assert_eq!(watching.save("bin/greet", BROKEN).status, Status::Fail);
}
