//! `check`: a project's settings, documents and claims, bound without running anything.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{PROMISE, Project};

/// The greeter with these settings, and no extractor to ask for more.
fn with_settings(settings: &str) -> Project {
    let project = Project::greeter();
    project.append("docanary.yaml", &format!("extractor: off\n{settings}"));
    project
}

#[track_caller]
fn refused(project: &Project, place: &str, cause: &str) {
    let check = project.docanary(&["check"]).code(2);
    check.stderr(contains(place).and(contains(cause)));
}

#[test]
fn check_runs_nothing_and_says_what_it_skipped() {
    let project = with_settings("docs: [README.md, {name: usage, command: touch ran}]\n");
    project
        .edit(
            "docanary.yaml",
            "bin/greet}",
            "bin/greet, build: touch ran}",
        )
        .write("canaries/greet.yaml", "steps: [{run: exit 1}]\n");
    let mut check = project.command();
    let check = check.arg("check").current_dir(project.path("bin")).assert();
    check
        .success()
        .stdout(contains("usage").and(contains("1 matched")));
    assert!(!project.path("ran").exists() && !project.path(".docanary").exists());
}

#[test]
fn a_reworded_claim_is_stale_at_its_new_line() {
    let project = Project::greeter();
    project.edit(
        "README.md",
        PROMISE,
        "Intro.\n\n`greet` often prints hello.",
    );
    let said = contains("README.md:5").and(contains("docanary accept greets"));
    project.docanary(&["check"]).code(1).stdout(said);
}

#[test]
fn a_document_that_is_gone_leaves_its_claims_stale() {
    for docs in ["", "docs: [README.md]\n", "docs: ['*.md']\n"] {
        let project = with_settings(docs);
        std::fs::remove_file(project.path("README.md")).unwrap();
        let check = project.docanary(&["check"]).code(1);
        check.stdout(contains("README.md does not exist"));
    }
}

#[test]
fn an_unclosed_fence_is_reported_with_the_claim_that_it_hides() {
    let project = Project::greeter();
    project.edit("README.md", PROMISE, &format!("```\ncode\n\n{PROMISE}"));
    let check = project.docanary(&["check"]).code(1);
    check.stderr(contains("README.md:3"));
}

#[test]
fn a_claims_file_makes_its_document_one_of_the_projects() {
    let project = with_settings("docs: []\n");
    project.edit("claims/readme.yaml", "README.md", "./README.md");
    project.docanary(&["check"]).success();
    project.append("README.md", "Except on Sundays.\n");
    project
        .docanary(&["check"])
        .code(1)
        .stdout(contains("Sundays"));
}

#[test]
fn globs_pass_over_what_is_ignored_hidden_or_a_fixture() {
    let project = with_settings("docs: [{path: '**/*.{md,mdx}', strict: true}]\n");
    project
        .write(".gitignore", "vendor/\n")
        .git(&["init", "-q"]);
    for name in ["vendor/a.md", ".cache/a.md", "fixtures/f/a.md"] {
        project.write(name, "Words.\n");
    }
    project.docanary(&["check"]).success();
    project.write("docs/깊은 곳/[id].mdx", "Words.\n");
    let check = project.docanary(&["check"]).code(1);
    check.stdout(contains("docs/깊은 곳/[id].mdx:1"));
}

#[test]
fn a_path_overrides_a_glob_only_in_what_it_says() {
    let project = with_settings("docs:\n  - {path: NEWS.md}\n  - {path: '*.md', strict: true}\n");
    project.write("NEWS.md", "Words.\n");
    project.docanary(&["check"]).code(1);
    project.edit("docanary.yaml", "NEWS.md}", "NEWS.md, accounting: false}");
    project.docanary(&["check"]).success();
}

#[test]
fn plain_text_is_only_matched_unless_its_format_is_given() {
    let project = with_settings("docs: [README.md, {path: NOTES, strict: true}]\n");
    project.write("NOTES", "Words.\n");
    let check = project.docanary(&["check"]).success();
    check.stderr(contains("no effect on plain text"));
    project.edit(
        "docanary.yaml",
        "strict: true",
        "strict: true, format: markdown",
    );
    project.docanary(&["check"]).code(1);
}

#[test]
fn root_moves_the_claims_and_canaries_but_not_the_documents() {
    let project = with_settings("root: ./qa/\n");
    refused(&project, "qa/claims/", "no claims");
    project.write("qa/claims/notes.yml.bak", "");
    for name in ["claims/readme.yaml", "canaries/greet.yaml"] {
        project.write(&format!("qa/{name}"), project.read(name));
    }
    let check = project.docanary(&["check"]).success();
    check.stderr(contains("notes.yml.bak"));
}

#[test]
fn faulty_settings_are_refused_at_their_line() {
    for (settings, cause) in [
        ("docs: ['man/*.md']", "matches no file"),
        ("docs: [bin]", "bin/**/*.md"),
        ("docs: ['[a.md']", "unclosed"),
        ("docs: [{path: README.md, strcit: true}]", "`strict`"),
        ("docs: [{path: README.md, strict}]", "`strict` has no value"),
        ("docs: [{path: a, command: b}]", "`name` and `command`"),
        (
            "docs: [{path: a, strict: true, accounting: false}]",
            "keep one",
        ),
        (
            "docs: [{name: a, command: b}, {name: a, command: c}]",
            "two documents",
        ),
        (
            "docs: [README.md, {name: README.md, command: b}]",
            "both a file",
        ),
        ("  tool: {cargo: a, path: b}", "do not go together"),
        ("  bin/tool: {}", "name of a program"),
        ("  tool: bin/tool", "{path: FILE}"),
        ("pass-env: [$HOME]", "name of a variable"),
        ("extractor: 99", "no extractor `99`"),
    ] {
        let project = Project::greeter();
        project.append("docanary.yaml", settings);
        refused(&project, "docanary.yaml:3", cause);
    }
}

#[test]
fn what_a_claim_names_must_exist() {
    for (more, cause) in [
        (
            "{id: greets, text: a, not-run: b}",
            "first at claims/readme.yaml:3",
        ),
        ("{id: b, text: a, canaries: [gret]}", "`greet`"),
        ("{id: b, example: a, fixture: none}", "none"),
        (
            "{id: b, text: a, canaries: [greet], known: c, fails-at: d}",
            "named `d`",
        ),
    ] {
        let project = Project::greeter();
        project.append("claims/readme.yaml", &format!("  - {more}\n"));
        refused(&project, "claims/readme.yaml:6", cause);
    }
}

#[test]
fn outside_a_project_the_next_move_is_init() {
    refused(&Project::empty(), "docanary.yaml", "docanary init");
}
