//! Snapshots of the messages that users meet most, so that a change to one is seen in review.

use insta::assert_snapshot;
use regex::Regex;

use crate::support::Project;

/// The exit code, and each error and warning that the command printed.
fn told(project: &Project, args: &[&str]) -> String {
    let output = project.command().args(args).output().unwrap();
    let printed = String::from_utf8([output.stderr, output.stdout].join(&b'\n')).unwrap();
    let diagnostic = Regex::new(r"(?m)^(error|warning)\b.*(\n.+)*").unwrap();
    let found = Vec::from_iter(diagnostic.find_iter(&printed).map(|it| it.as_str()));
    format!("{}\n{}", output.status, found.join("\n\n"))
}

fn with_canary(canary: &str) -> Project {
    let project = Project::with_canary(canary);
    project.append("docanary.yaml", "version: 2\n");
    project
}

fn greeter() -> Project {
    with_canary("steps:\n  - {run: greet, stdout: hello}\n")
}

#[test]
fn stale() {
    let project = greeter();
    project.edit("README.md", "always", "usually");
    assert_snapshot!(told(&project, &["check"]));
}

#[test]
fn unclaimed() {
    let project = greeter();
    project.edit("README.md", "hello.", "hello. Not on Windows.");
    project.append("README.md", "\n## Privacy\n\nIt never reads your mail.\n");
    assert_snapshot!(told(&project, &["check"]));
}

#[test]
fn vacuous() {
    let project = with_canary("steps:\n  - run: greet\n");
    assert_snapshot!(told(&project, &["verify"]));
}

#[test]
fn not_run() {
    let project = with_canary("needs: [no-such-program]\nsteps:\n  - {run: greet, stdout: hi}\n");
    assert_snapshot!(told(&project, &["verify"]));
}

#[test]
fn failed_setup() {
    let project = with_canary("setup:\n  - run: exit 3\nsteps:\n  - {run: greet, stdout: hi}\n");
    assert_snapshot!(told(&project, &["verify"]));
}

#[test]
fn downgrade() {
    let project = greeter();
    project.commit("bound");
    project.edit("claims/readme.yaml", "canaries: [greet]", "not-run: slow");
    assert_snapshot!(told(&project, &["verify", "--base", "main"]));
}

#[test]
fn misspelt_key() {
    let project = with_canary("steps:\n  - {run: greet, stdot: hello}\n");
    assert_snapshot!(told(&project, &["check"]));
}

#[test]
fn unknown_canary() {
    let project = greeter();
    project.edit("claims/readme.yaml", "[greet]", "[gret]");
    assert_snapshot!(told(&project, &["check"]));
}

#[test]
fn slip_in_a_script() {
    let project = with_canary("steps:\n  - run: |\n      ! greet | grep bye\n      greet\n");
    assert_snapshot!(told(&project, &["check"]));
}
