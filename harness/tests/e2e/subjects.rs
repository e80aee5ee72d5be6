//! Subjects in each of their forms, and command documents.

use docanary::receipt::Status;
use predicates::prelude::*;
use predicates::str::contains;
use sha2::{Digest, Sha256};

use crate::support::Project;

fn with_subject(subject: &str) -> Project {
    let project = Project::greeter();
    project.write("docanary.yaml", format!("subjects:\n  greet: {subject}\n"));
    project
}

#[test]
fn the_receipt_has_the_digest_of_the_program_that_ran() {
    let project = Project::greeter();
    let digest = |name| hex::encode(Sha256::digest(project.read(name)));
    assert_eq!(
        project.verify(&[], 0).subjects["greet"].sha256,
        digest("bin/greet")
    );
    project.write("other", "#!/bin/sh\necho bye\n");
    let receipt = project.verify(&["--subject", "greet=other"], 1);
    assert_eq!(receipt.subjects["greet"].sha256, digest("other"));
}

#[test]
fn a_build_comes_first_unless_the_program_is_given() {
    with_subject("{build: cp bin/greet made, path: made}").verdict(0);
    let project = with_subject("{build: 'echo no compiler; false', path: made}");
    let said = contains("no compiler").and(contains("docanary.yaml:2"));
    project.docanary(&["verify"]).code(2).stderr(said);
    project.verify(&["--subject", "greet=bin/greet"], 0);
    project
        .docanary(&["verify", "--subject", "gret=bin/greet"])
        .code(2);
}

#[test]
fn a_subject_that_is_not_there_is_no_verdict() {
    for subject in ["{path: nowhere}", "{path: README.md}", "{}"] {
        with_subject(subject)
            .docanary(&["verify"])
            .code(2)
            .stderr(contains("docanary.yaml:2"));
    }
}

#[test]
fn a_subject_is_found_through_a_relative_entry_of_path() {
    let project = with_subject("{}");
    let path = format!("bin:{}", std::env::var("PATH").unwrap());
    project
        .command()
        .env("PATH", path)
        .arg("verify")
        .assert()
        .success();
}

#[test]
fn a_script_finds_the_files_beside_it() {
    Project::greeter()
        .write("bin/greet", "#!/bin/sh\ncat \"$(dirname \"$0\")/word\"\n")
        .write("bin/word", "hello")
        .verdict(0);
}

#[test]
fn a_command_gets_the_arguments_and_its_files_are_digested() {
    let project = with_subject("{command: sh $PROJECT/greet.sh}");
    project
        .write(
            "canaries/greet.yaml",
            "steps: [{run: greet 'a  b', stdout: {is: hello a  b}}]",
        )
        .write("greet.sh", "echo \"hello $1\"\n");
    let before = project.verify(&[], 0).subjects;
    assert_ne!(
        project.append("greet.sh", "true\n").verify(&[], 0).subjects,
        before
    );
}

#[test]
fn a_command_may_wrap_the_program_of_its_own_name() {
    let project = Project::with_canary("steps: [{run: git config a.b, stdout: hello}]");
    project
        .write(
            "docanary.yaml",
            "subjects:\n  git: {command: git -c a.b=hello}\n",
        )
        .verdict(0);
}

#[test]
fn a_cargo_subject_is_found_wherever_it_is_built() {
    let project = with_subject("{cargo: greeter}");
    let manifest = "[package]\nname = 'greeter'\nedition = '2024'\n[workspace]\n";
    project
        .write("Cargo.toml", manifest)
        .write("src/main.rs", "fn main() { println!(\"hello\") }");
    let toolchain = ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"];
    let mut command = project.command();
    command.envs(std::env::vars().filter(|(name, _)| toolchain.contains(&&**name)));
    command
        .env("CARGO_TARGET_DIR", "elsewhere")
        .arg("verify")
        .assert()
        .success();
    assert!(
        project.receipt().subjects["greet"]
            .program
            .contains("elsewhere")
    );
}

#[test]
fn only_the_variables_asked_for_reach_a_canary() {
    let expected = "{has: [hello, PASSED=1, SET=1/x, OWN=1/x/y], lacks: HIDDEN}";
    let canary =
        format!("env: {{OWN: $SET/y}}\nsteps: [{{run: 'greet; env', stdout: {expected}}}]");
    let project = Project::with_canary(&canary);
    project.append(
        "docanary.yaml",
        "env: {SET: $PASSED/x}\npass-env: [PASSED]\n",
    );
    let mut command = project.command();
    command
        .env("PASSED", "1")
        .env("HIDDEN", "1")
        .arg("verify")
        .assert()
        .success();
}

#[test]
fn a_command_document_is_what_its_command_prints_on_either_stream() {
    let project = Project::greeter();
    project
        .append(
            "docanary.yaml",
            "docs: [{name: help, command: 'greet >&2; exit 2'}]\n",
        )
        .write(
            "claims/readme.yaml",
            "doc: help\nclaims: [{id: a, text: hello, canaries: [greet]}]",
        );
    assert_eq!(project.verify(&[], 0).warnings.len(), 1);
    assert_eq!(
        project.edit("bin/greet", "hello", "bye").verdict(1).status,
        Status::Stale
    );
    for command in ["no-such-program", "yes"] {
        project.edit(
            "docanary.yaml",
            "command: '",
            &format!("command: '{command}; "),
        );
        project.docanary(&["verify"]).code(2);
    }
}

#[test]
fn keep_leaves_only_a_failed_sandbox() {
    let project = Project::with_canary("steps: [{run: 'greet >said', stdout: hello}]");
    let mut command = project.command();
    command
        .env("TMPDIR", project.path(""))
        .args(["verify", "--keep"])
        .assert()
        .code(1);
    let kept = project
        .receipt()
        .claims
        .remove(0)
        .runs
        .remove(0)
        .kept
        .unwrap();
    assert_eq!(
        std::fs::read_to_string(format!("{kept}/repo/said")).unwrap(),
        "hello\n"
    );
    std::fs::remove_dir_all(kept).unwrap();
    let passed = Project::greeter().verify(&["--keep"], 0);
    assert_eq!(passed.claims[0].runs[0].kept, None);
}

#[test]
fn a_project_may_lie_in_a_folder_with_spaces() {
    let outer = Project::empty();
    let config = "docs: [{name: help, command: sh $PROJECT/greet}]\nsubjects:\n  \
                  greet: {build: 'test -f \"$PROJECT/greet\"', command: sh $PROJECT/greet}\n";
    let claims = "{doc: help, claims: [{id: a, text: hello, canaries: [a]}]}";
    outer
        .write("my work/docanary.yaml", config)
        .write("my work/greet", "echo hello")
        .write("my work/claims/a.yaml", claims)
        .write(
            "my work/canaries/a.yaml",
            "steps: [{run: greet, stdout: hello}]",
        );
    (outer
        .command()
        .current_dir(outer.path("my work"))
        .arg("verify")
        .assert())
    .success();
}

#[test]
fn a_program_that_is_not_found_points_to_subjects() {
    let project = Project::greeter();
    project.write("docanary.yaml", "docs: [README.md]\n");
    let said = project.docanary(&["verify"]).code(1);
    said.stdout(contains("docanary.yaml's `subjects`"));
}
