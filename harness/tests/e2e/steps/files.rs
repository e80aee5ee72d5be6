//! `write`, `file` and `unchanged`.

use super::judged;
use crate::support::Project;

#[test]
fn file_checks() {
    judged(
        &[
            "{file: a.txt}",
            "{file: a.txt, is: one, has: n, lacks: two, matches: '^o'}",
            "{file: c.txt, absent: true}",
            "{file: a.txt, mode: 644, max-bytes: 4}",
            "{file: $SANDBOX/repo/a.txt, has: one}",
        ],
        &[
            "{file: c.txt}",
            "{file: c.txt, lacks: one}",
            "{file: c.txt, max-bytes: 1}",
            "{file: ., lacks: one}",
            "{run: mkfifo pipe}, {file: pipe, lacks: one}",
            "{file: a.txt, has: two}",
            "{file: a.txt, absent: true}",
            "{run: ln -s nowhere l}, {file: l, absent: true}",
            "{file: a.txt, mode: 755}",
            "{file: a.txt, max-bytes: 3}",
            "{file: a.txt, link: b.txt}",
            "{write: {d/x: {size: 1KiB}, d/e/y: {size: 1KiB}}}, {file: d, max-bytes: 2047}",
        ],
    );
}

#[test]
fn written_files() {
    judged(
        &[
            "{write: {d/x: {size: 1KiB}, d/y: {size: 1KiB}}}, {file: d, max-bytes: 2KiB}, \
             {run: cmp d/x d/y, exit: 1}",
            "{write: {x: {text: \"#!/bin/sh\\necho hi\", mode: 755}}}, {run: ./x, stdout: hi}",
            "{write: {l: {link: a.txt}}}, {file: l, link: a.txt, is: one}",
            "{write: {old: {age: 31d}}}, {run: find . -mtime +29, stdout: {is: ./old}}",
            "{write: {t: {template: $TZ}, p: $TZ}}, {run: cat t p, stdout: {matches: '^UTC.TZ$'}}",
        ],
        &["{write: {a.txt/x: text}}"],
    );
}

#[test]
fn write_never_leaves_the_sandbox() {
    for steps in [
        "{write: {$PROJECT/escaped: x}}",
        "{run: ln -s \"$PROJECT\" out}, {write: {out/escaped: x}}",
        "{write: {\"new/../../../../../../../..$PROJECT/escaped\": x}}",
    ] {
        let project = Project::with_canary(&format!("steps: [{steps}]\n"));
        assert!(
            project
                .verdict(1)
                .reason
                .unwrap()
                .contains("inside the sandbox")
        );
        assert!(!project.path("escaped").exists());
    }
}

#[test]
fn unchanged() {
    let during = |path, script| format!("{{unchanged: [{path}], during: [{{run: '{script}'}}]}}");
    judged(
        &[&during("a.txt, .git", "touch a.txt; echo x >b.txt")],
        &[
            &during("a.txt", "echo uno >a.txt"),
            &during("a.txt", "chmod +x a.txt"),
            &during("a.txt", "rm a.txt"),
            &during("a.txt", "mv a.txt c; ln -s c a.txt"),
            &during(".", "touch .git/new"),
            &during(".", "mkdir empty"),
            &during("a.txt", "false"),
            &during("typo.txt", "true"),
            &format!("{{run: ln -s a.txt l}}, {}", during("l", "echo uno >a.txt")),
        ],
    );
}

#[test]
fn a_fixture_can_be_a_folder_build_on_another_and_share_its_setup() {
    let steps = "[{run: './tool; echo $MORE', stdout: {is: \"ran\\nbase more\"}}, \
                 {git: ., commits: {main: 2}, remotes: [origin]}, {file: log, is: \"1\\n2\\n3\"}]";
    let canary =
        format!("fixture: top\nsubjects: []\nsetup: [{{run: echo 3 >>log}}]\nsteps: {steps}");
    let top = "from: base\nremote: true\ncommits: [{message: more, files: {f: x}}]\n\
               env: {MORE: $BASE more}\nsetup: [{run: echo 2 >>log}]\n";
    Project::with_canary(&canary)
        .write("fixtures/base/tool", "#!/bin/sh\necho ran\n")
        .write(
            "fixtures/base.yaml",
            "env: {BASE: base}\nsetup: [{run: echo 1 >log}]\n",
        )
        .write("fixtures/top.yaml", top)
        .verdict(0);
}

#[test]
fn a_working_folder_that_was_removed_is_a_failure_and_no_error() {
    judged(&[], &["{run: 'rm -r $SANDBOX/repo'}, {run: pwd}"]);
}

#[test]
fn reading_an_endless_file_ends_at_the_timeout() {
    let sparse = "{run: dd if=/dev/null of=big bs=1048576 seek=1000000}";
    for step in [
        "{file: big, lacks: x}",
        "{unchanged: [big], during: [{run: ':'}]}",
    ] {
        let run = super::run_of(&format!("timeout: 1s\nsteps: [{sparse}, {step}]"));
        assert!(
            run.reason.unwrap().ends_with("timed out after 1s"),
            "{step}"
        );
    }
}
