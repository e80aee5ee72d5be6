//! `bisect`, on histories made for it.

use std::fs;

use docanary::testing::Sandbox;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{DOCANARY, Project};

/// The greeter's history: a commit for each letter, `g` good, `b` bad and `x` not building.
fn history(letters: &str) -> (Project, Vec<String>) {
    let project = Project::greeter();
    project.edit(
        "docanary.yaml",
        "{path:",
        "{build: test ! -e unbuildable, path:",
    );
    let commits = letters.chars().map(|letter| {
        let word = if letter == 'b' { "goodbye" } else { "hello" };
        project
            .write("bin/greet", format!("#!/bin/sh\necho {word}\n"))
            .write("unbuildable", "");
        if letter != 'x' {
            fs::remove_file(project.path("unbuildable")).unwrap();
        }
        project.commit(&letter.to_string())
    });
    let commits = commits.collect();
    (project, commits)
}

#[test]
fn bisect_finds_the_commit_past_broken_builds_and_touches_nothing() {
    let (project, commits) = history("gxxxgbbb");
    project
        .append("README.md", "\nUnsaved.\n")
        .write("tmp/.keep", "");
    let state = || ["status", "reflog", "show-ref"].map(|verb| project.git(&[verb]));
    let before = state();
    let mut bisect = project.command();
    bisect
        .env("GIT_DIR", project.path(".git"))
        .env("GIT_WORK_TREE", project.path(""));
    bisect.env("TMPDIR", project.path("tmp"));
    let done = bisect
        .args(["bisect", "greets", "--good", &commits[0]])
        .assert();
    done.success()
        .stdout(contains(&commits[5]))
        .stderr(contains("no verdict"));
    assert_eq!(state(), before);
    assert_eq!(fs::read_dir(project.path("tmp")).unwrap().count(), 1);
}

#[test]
fn bisect_names_every_suspect_that_it_cannot_rule_out() {
    let (project, commits) = history("gxb");
    let done = project
        .docanary(&["bisect", "greets", "--good", "HEAD~2"])
        .code(1);
    done.stdout(contains(&commits[1]).and(contains(&commits[2])));
}

#[test]
fn bisect_checks_both_ends() {
    let (project, commits) = history("gbbg");
    let bisect = |id, good, bad| project.docanary(&["bisect", id, "--good", good, "--bad", bad]);
    let adjacent = bisect("greets", "HEAD~3", "HEAD~2");
    adjacent.success().stdout(contains(&commits[1]));
    for (id, good, bad, refusal) in [
        ("greets", "HEAD~3", "HEAD", "passes at HEAD"),
        ("greets", "HEAD~2", "HEAD~1", "does not pass at HEAD~2"),
        ("greets", "HEAD", "HEAD~1", "not an ancestor"),
        ("greets", "v0", "HEAD", "`v0` names no commit"),
        ("typo", "HEAD~3", "HEAD", "typo"),
    ] {
        bisect(id, good, bad).code(2).stderr(contains(refusal));
    }
}

#[test]
fn a_signal_ends_the_canary_that_runs_and_leaves_nothing_behind() {
    let (project, _) = history("g");
    let outer = Sandbox::builder().subject(DOCANARY).build();
    // Opening this FIFO to write waits for the canary, which then waits for its end.
    let hang = format!("#!/bin/sh\ncat '{}'\n", outer.path("../life").display());
    project.write("bin/greet", hang).commit("hang");
    let script = r#"cp -R "$1"/. .; mkfifo ../life
        docanary bisect greets --good HEAD~1 &
        exec 3>../life
        kill $!; wait $! || echo "exit $?"
        ls -A "$TMPDIR""#;
    let done = outer.script(script).args([project.path("")]).assert();
    done.stdout("exit 2\n").stderr(contains("interrupted"));
}
