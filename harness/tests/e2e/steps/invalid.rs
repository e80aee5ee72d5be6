//! Canaries and fixtures that are refused, each with its file and line.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Project;

#[test]
fn a_step_that_would_check_less_than_it_says_is_refused() {
    for (step, said) in [
        ("{run: greet, stdot: a}", "did you mean `stdout`"),
        ("{run: greet, stdout: {hsa: a}}", "did you mean `has`"),
        ("{run: greet, stdout: }", "`stdout` has no value"),
        ("{run: greet, stdout: {}}", "a matcher needs"),
        ("{run: greet, stdout: ''}", "checks nothing"),
        ("{run: greet, stdout: [a, b]}", "under `has`"),
        ("{run: greet, stdout: {matches: (}}", "unclosed group"),
        (
            "{run: greet, has: a}",
            "`has` does not belong in a `run` step",
        ),
        ("{run: greet, file: a}", "`file` does not belong"),
        ("{run: greet, exit: 256}", "not an exit code"),
        ("write: {a: [b, c]}", "found a list"),
        ("{stdout: a}", "does nothing"),
        ("run: ! greet", "leading `!`"),
        ("run: '! greet; true'", "bash ignores"),
        ("{file: a, absent: true, has: b}", "do not go together"),
        ("{file: a, mode: 999}", "octal"),
        ("{git: ., same-tree: [main]}", "two revisions"),
        ("{git: ., commits: {main: two}}", "not a count"),
        ("{unchanged: [a]}", "`during`"),
        ("{observe: {}, during: [{run: greet}]}", "needs `network`"),
        (
            "{observe: {net: {only: []}}, during: [{run: greet}]}",
            "`net`",
        ),
        (
            "{observe: {reads: {}}, during: [{run: greet}]}",
            "needs `only`",
        ),
        (
            "{observe: {reads: {only: , has: a}}, during: [{run: greet}]}",
            "no value",
        ),
        (
            "{observe: {reads: {never: []}}, during: [{run: greet}]}",
            "checks nothing",
        ),
        (
            "{observe: {reads: {never: ['[a']}}, during: [{run: greet}]}",
            "is no glob",
        ),
        (
            "{observe: {network: {never: [443]}}, during: [{run: greet}]}",
            "HOST:PORT",
        ),
        (
            "{observe: {programs: {never: [/bin/a]}}, during: [{run: greet}]}",
            "file names",
        ),
        (
            "{observe: {reads: {only: []}}, during: [{file: a}]}",
            "needs a `run`",
        ),
        (
            "{observe: {reads: {only: []}}, during: [{send: p, line: a}]}",
            "outside `during`",
        ),
        (
            "{run: greet, tty: true, stderr: {lacks: a}}",
            "would check nothing",
        ),
        (
            "{unchanged: a, during: [{start: p, run: greet, tty: true}, {wait: p, stderr: a}]}",
            "would check nothing",
        ),
        ("{await: p, port: 65536}", "not a port"),
        ("{wait: p}", "no earlier step has `start: p`"),
        ("{await: p, stdout: {lacks: a}}", "more than `lacks`"),
        ("{race: 3, run: greet, exits: {0: 1}}", "1 results of 3"),
        ("{race: 257, run: greet}", "from 1 to 256"),
    ] {
        let project = Project::with_canary(&format!("steps:\n  - run: greet\n  - {step}\n"));
        let refused = project.docanary(&["verify"]).append_context("step", step);
        refused
            .code(2)
            .stderr(contains("canaries/greet.yaml:3").and(contains(said)));
    }
}

#[test]
fn so_is_a_canary_that_could_not_run_as_written() {
    for (key, said) in [
        ("fixture: nowhere", "unknown fixture"),
        ("timeout: 30", "not a duration"),
        ("for-all: {path: file-name}", "own $PATH"),
        ("os: []", "never run"),
        ("uncontrolled: ''", "needs a reason"),
        ("uncontrolled: false", "needs a reason"),
        ("optional: No", "needs a reason"),
        ("for-all: {n: {int: [2, 1]}}", "no generator"),
        (
            "controls: [{replace: {greet: x}, fails-at: y}]",
            "none of `steps`",
        ),
        (
            "controls: [{replace: {../greet: x}}]",
            "not the name of a program",
        ),
    ] {
        let project = Project::with_canary(&format!("steps: [{{run: greet}}]\n{key}\n"));
        let refused = project.docanary(&["verify"]).append_context("key", key);
        refused
            .code(2)
            .stderr(contains("canaries/greet.yaml:2").and(contains(said)));
    }
    for empty in ["", "steps: []\n", "# to do\n"] {
        let refused = Project::with_canary(empty).docanary(&["verify"]).code(2);
        refused.stderr(contains("at least one step"));
    }
}

#[test]
fn a_fixture_stays_inside_its_folder_and_is_not_made_from_itself() {
    for (fixture, said) in [
        ("files: {../x: a}", "not a path inside"),
        ("files: {/x: a}", "not a path inside"),
        ("files: {l: {link: ..}, l/x: a}", "not a path inside"),
        (
            "commits: [{message: m, files: {~/a: b}}]",
            "not in the repository",
        ),
        ("from: f", "made from itself"),
        ("remote: true", "needs a commit"),
    ] {
        let project = Project::greeter();
        let refused = project
            .write("fixtures/f.yaml", fixture)
            .docanary(&["verify"]);
        refused
            .code(2)
            .stderr(contains("fixtures/f.yaml:1").and(contains(said)));
    }
}

#[test]
fn a_failure_that_bash_may_ignore_is_a_warning_at_its_line() {
    let project = Project::with_canary(
        "steps:\n  - run: |\n      true\n      false && true\n      greet\n    stdout: hello\n",
    );
    let warnings = project.verify(&[], 0).warnings;
    assert_eq!((warnings.len(), warnings[0].line), (1, Some(4)));
}

#[test]
fn so_is_a_slip_that_may_make_a_step_check_less() {
    for (step, said) in [
        ("run: greet\n      test -e nothing", "joins the lines"),
        ("run: \"greet\n      test -e nothing\"", "joins the lines"),
        ("{file: $PWD/a, absent: true}", "`$PWD` is no variable"),
        ("{file: '${A:-$HOME}/a', absent: true}", "is no variable"),
        (
            "{run: greet, env: {A: b}, stdout: {lacks: $A}}",
            "is no variable",
        ),
        ("{run: greet, env: {stdout: a}}", "only a variable"),
        ("run: greet\n    stdout: a #12", "for a comment"),
        ("{run: greet, stdout: {lacks: 'error.*'}}", "plain text"),
        (
            "{run: greet, stdout: {matches: a $SAID}}",
            "expands no variable",
        ),
        ("{run: greet, stdout: {lacks: error|panic}}", "plain text"),
        ("{run: greet 2>&1, stderr: {lacks: a}}", "always empty"),
        ("{run: greet >log, stdout: {is: ''}}", "always empty"),
        ("{file: '`pwd`/a', absent: true}", "no shell reads"),
        ("absent: true\n    file: |\n      a", "no shell reads"),
        (
            "{serve: S, replies: [{body: a}]}\n  - {requests: S, where: {path: /v1/*}, count: 0}",
            "no pattern",
        ),
        ("{run: 'test ! -e \"~/a\"'}", "does not expand"),
        ("{file: $SANDBX/a, absent: true}", "did you mean `SANDBOX`"),
        (
            "{run: greet, stdout: {lacks: $SIAD}}",
            "did you mean `SAID`",
        ),
    ] {
        let sound = "{run: greet, save: SAID, stderr: {lacks: [$SAID, $5, $TZ, a.b]}}";
        let project = Project::with_canary(&format!("steps:\n  - {sound}\n  - {step}\n"));
        let checked = project.docanary(&["check"]).code(0);
        checked.stderr(contains(said).and(contains("canaries/greet.yaml:").count(1)));
    }
}

#[test]
fn a_word_that_yaml_would_respell_is_taken_as_written() {
    let steps = "steps:\n  - {run: greet, stdout: hello}\n  - write: {a: 0x10}\n  - {run: cat a; echo ' True', stdout: {is: 0x10 True, lacks: true}}\n";
    let project = Project::with_canary(steps);
    project.verify(&[], 0);
    project.edit("canaries/greet.yaml", "lacks: true", "lacks: True");
    project.verify(&[], 1);
}

#[test]
fn a_fraction_keeps_its_last_zero() {
    let project =
        Project::with_canary("steps: [{run: greet; echo 1.10, stdout: 1.10}]\nsubjects: []");
    project.verify(&[], 0);
    project.edit("canaries/greet.yaml", "echo 1.10", "echo 1.1");
    project.verify(&[], 1);
}

#[test]
fn an_example_is_validated_as_a_canary_is() {
    let project = Project::greeter();
    let claims =
        |keys| format!("doc: USE.md\nclaims:\n  - {{id: use, example: cat note, {keys}}}\n");
    project.write("USE.md", "```console\n$ cat note\nhello\n```\n");
    project.write("fixtures/f.yaml", "setup: [{wait: server}]");
    for (keys, place) in [
        ("fixture: f", "fixtures/f.yaml:1"),
        ("setup: [{wait: server}]", "claims/use.yaml:3"),
    ] {
        project.write("claims/use.yaml", claims(keys));
        let refused = project.docanary(&["check"]).code(2);
        refused.stderr(contains(place).and(contains("no earlier step has `start: server`")));
    }
    let setup = "subjects: [], setup: [{write: {draft: hello}}, mv draft note]";
    project.write("claims/use.yaml", claims(setup));
    project.verify(&[], 0);
}

#[test]
fn a_long_chain_of_fixtures_is_refused_before_the_stack_runs_out() {
    let project = Project::greeter();
    for n in 0..100 {
        project.write(&format!("fixtures/f{n}.yaml"), format!("from: f{}", n + 1));
    }
    let refused = project.docanary(&["check"]).code(2);
    refused.stderr(contains("fixtures/f64.yaml:1").and(contains("over 64 fixtures")));
}
