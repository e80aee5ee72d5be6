//! Controls, the document's values, examples and generated cases.

use docanary::receipt::{ControlKind, ControlResult, Status};

use crate::support::{PROMISE, Project};

const GREETS: &str =
    "steps:\n  - {name: runs, run: greet}\n  - {name: hello, run: greet, stdout: hello}\n";

/// The greeter with another document, claim and canary.
fn claiming(readme: &str, claim: &str, canary: &str) -> Project {
    let project = Project::with_canary(canary);
    let claims = format!("doc: README.md\nclaims:\n  - {{id: it, {claim}}}\n");
    project
        .write("README.md", readme)
        .write("claims/readme.yaml", claims);
    project
}

#[test]
fn a_canary_that_passes_without_its_subject_is_vacuous() {
    let project = Project::with_canary("steps: [{run: greet}]");
    let claim = project.verdict(1);
    assert_eq!(claim.status, Status::Vacuous);
    assert!(claim.reason.unwrap().contains("add a check"));
    let claim = project.verify(&["--no-controls"], 0).claims.remove(0);
    assert_eq!(claim.uncontrolled.as_deref(), Some("--no-controls"));
}

#[test]
fn setup_keeps_the_real_subject_so_checking_its_work_shows_nothing() {
    let canary = "setup: [{run: greet >said}]\nsteps: [{file: said, has: hello}]";
    assert_eq!(
        Project::with_canary(canary).verdict(1).status,
        Status::Vacuous
    );
}

#[test]
fn a_pass_without_controls_says_so_and_can_be_denied() {
    for key in ["subjects: []", "uncontrolled: too slow"] {
        let project = Project::with_canary(&format!("{key}\n{GREETS}"));
        assert!(project.verdict(0).uncontrolled.is_some());
        project.verify(&["--deny", "uncontrolled"], 1);
    }
    Project::greeter().verify(&["--deny", "uncontrolled"], 0);
}

#[test]
fn declared_controls() {
    for (control, status, said) in [
        (
            "replace: {greet: '\"$REAL\" | tr h j'}, fails-at: hello",
            Status::Pass,
            "hello",
        ),
        (
            "replace: {greet: exit 1}, fails-at: hello",
            Status::Vacuous,
            "fails at `runs`",
        ),
        (
            "replace: {greet: 'exec \"$REAL\"'}",
            Status::Vacuous,
            "add a check",
        ),
        (
            "replace: {other: exit 1}",
            Status::Vacuous,
            "never ran `other`",
        ),
        (
            "replace: {greet: 'if true'}",
            Status::Error,
            "does not parse",
        ),
        (
            "replace: {greet: no-such-program}",
            Status::Error,
            "126 or 127",
        ),
        (
            "replace: {greet: exec no-such-program}",
            Status::Error,
            "126 or 127",
        ),
        (
            "replace: {greet: 'no-such-program; true'}",
            Status::Error,
            "126 or 127",
        ),
        (
            "replace: {greet: exec /dev/null}",
            Status::Error,
            "126 or 127",
        ),
        (
            "replace: {greet: 'no-such-program || true'}",
            Status::Pass,
            "hello",
        ),
        (
            "replace: {greet: exec env no-such}",
            Status::Error,
            "not found",
        ),
        (
            "replace: {greet: exec greet}",
            Status::Error,
            "calls itself",
        ),
    ] {
        let project = Project::with_canary(&format!("{GREETS}controls: [{{{control}}}]"));
        let claim = project.verdict(i32::from(status != Status::Pass));
        assert_eq!(claim.status, status, "{control}");
        let detail = &claim.runs[0].controls[1].detail;
        assert!(detail.contains(said), "{control}: {detail}");
    }
}

#[test]
fn a_value_has_to_matter() {
    let claim = "text: 'It prints {n} lines.', values: [n], canaries: [greet]";
    let verdict = |n: u32, test: &str, code| {
        let canary = format!("steps:\n  - {{run: greet, stdout: hello}}\n  - run: {test}\n");
        claiming(&format!("It prints {n} lines.\n"), claim, &canary).verdict(code)
    };
    let exact = "test $(greet | wc -l) -eq $CLAIM_N";
    let control = verdict(1, exact, 0).runs.remove(0).controls.remove(1);
    assert_eq!(
        (control.kind, control.result),
        (ControlKind::Value, ControlResult::Caught)
    );
    assert_eq!(verdict(2, exact, 1).status, Status::Fail);
    assert_eq!(verdict(1, "seq $CLAIM_N", 1).status, Status::Vacuous);
}

#[test]
fn a_documents_text_reaches_a_canary_only_as_a_variable() {
    let claim = "text: 'It says {word} twice.', values: [word], canaries: [greet]";
    let canary = "steps:\n  - {run: 'greet; echo \"$CLAIM_WORD\"', stdout: {has: [hello, ';touch${IFS}x']}}\n  \
                  - {file: x, absent: true}\n";
    claiming("It says `;touch${IFS}x` twice.\n", claim, canary).verdict(0);
}

#[test]
fn every_mapped_cell_has_to_matter() {
    let table = "| Word | Said |\n|--|--|\n| hello | yes |\n| bye | no |\n";
    let claim = "table: {word: Word, said: Said}, canaries: [greet]";
    let answer = "steps:\n  - {run: greet, stdout: hello}\n  - run: |\n      \
                  case $CLAIM_WORD in hello) said=yes;; *) said=no;; esac\n";
    let honest = format!("{answer}      test $said = $CLAIM_SAID\n");
    assert_eq!(claiming(table, claim, &honest).verdict(0).runs.len(), 2);
    assert_eq!(
        claiming(table, claim, answer).verdict(1).status,
        Status::Vacuous
    );
}

#[test]
fn a_block_is_handed_over_whole() {
    let readme = "```ini\nsay = hello\n```\n";
    let canary = "steps: [{run: 'echo \"say = $(greet)\"', stdout: {is: $CLAIM_BLOCK}}]";
    let project = claiming(readme, "block: say =, canaries: [greet]", canary);
    project.verdict(0);
    assert_eq!(
        project.edit("README.md", "hello", "bye").verdict(1).status,
        Status::Fail
    );
}

#[test]
fn an_example_runs_in_one_shell_and_fails_at_its_line() {
    let readme = "```console\n$ mkdir d\n$ cd d\n$ word=$(greet)\n$ echo $word >&2; pwd\nhello\n.../repo/d\n```\n";
    let project = claiming(readme, "example: mkdir d", GREETS);
    project.verdict(0);
    for (old, new, line) in [
        ("hello", "bye", 5),
        ("cd d", "cd e", 3),
        ("cd d", "exit", 4),
    ] {
        project.write("README.md", readme.replace(old, new));
        let run = project.verdict(1).runs.remove(0);
        assert_eq!(
            (&*run.file, run.failed_step().unwrap().line),
            ("README.md", line)
        );
    }
}

#[test]
fn an_examples_commands_exit_as_they_do_for_a_reader() {
    for (session, code) in [
        ("$ false; echo $?\n1", 0),
        ("$ echo a$UNSET\na", 0),
        ("$ yes | head -1\ny", 0),
        ("$ false | cat", 1),
        ("$ set +e\n$ false", 1),
    ] {
        let readme = format!("```console\n$ greet\nhello\n{session}\n```\n");
        claiming(&readme, "example: greet", GREETS).verdict(code);
    }
}

#[test]
fn claims_that_share_a_canary_share_its_run() {
    let project = Project::greeter();
    project
        .write(
            "canaries/greet.yaml",
            "steps: [{run: 'echo $SANDBOX; false'}]",
        )
        .write("README.md", format!("{PROMISE}\n\nIt greets.\n"))
        .append(
            "claims/readme.yaml",
            "  - {id: again, text: It greets., canaries: [greet]}\n",
        );
    let claims = project.verify(&[], 1).claims;
    let sandbox = |n: usize| claims[n].runs[0].steps[0].stdout.clone();
    assert!(sandbox(0).starts_with('/') && sandbox(0) == sandbox(1));
}

#[test]
fn a_generated_failure_is_shrunk_and_its_seed_replays_it() {
    let canary = "for-all: {n: {int: [1, 1000]}, name: file-name}\nsteps: [{run: test $N -lt 617}]";
    let project = Project::with_canary(canary);
    let run = project
        .verify(&["--seed", "5"], 1)
        .claims
        .remove(0)
        .runs
        .remove(0);
    assert_eq!((&*run.values["N"], run.seed.as_deref()), ("617", Some("5")));
    let first = project.verdict(1).runs.remove(0);
    let again = project.verify(&["--seed", &first.seed.unwrap()], 1);
    assert_eq!(again.claims[0].runs[0].values, first.values);
}

#[test]
fn generated_names_find_an_unquoted_variable() {
    let canary = "for-all: {name: file-name, text: file-content}\nsteps:\n  \
                  - run: 'greet >\"./$NAME\"; cat -- \"./$NAME\"'\n    stdout: hello\n";
    Project::with_canary(canary).verdict(0);
    let unquoted = canary.replace("-- \"./$NAME\"", "$NAME");
    assert_eq!(
        Project::with_canary(&unquoted).verdict(1).status,
        Status::Fail
    );
}

#[test]
fn a_known_failure_has_to_be_the_one_admitted() {
    let project = Project::with_canary(GREETS);
    project.append(
        "claims/readme.yaml",
        "    known: says bye\n    fails-at: hello\n",
    );
    for (program, code, status) in [
        ("echo bye", 0, Status::Known),
        ("exit 1", 1, Status::Fail),
        ("echo hello", 1, Status::Stale),
    ] {
        project.write("bin/greet", format!("#!/bin/sh\n{program}\n"));
        assert_eq!(project.verdict(code).status, status, "{program}");
    }
}
