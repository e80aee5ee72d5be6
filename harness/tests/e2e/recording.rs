//! Keeping a version 2 project's entries up with its documents: harmless edits take one command.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Project;

const README: &str = "\
# keeper

It never deletes your notes. See [the manual](a.md) for detials.

It keeps old copies in the attic.

It keeps old logs in the attic.

| Option | Default | Effect |
|---|---|---|
| `--backup` | true | Writes a copy first |
| `--port` | 80 | Listens there |
";

const CLAIMS: &str = "\
doc: README.md
claims:
  - {id: notes, text: It never deletes your notes., canaries: [c]}
  - {id: copies, text: It keeps old copies in the attic., canaries: [c]}
  - {id: backup, text: Writes a copy first, canaries: [c]}
  - {id: port, text: '--port | {port} | Listens there', values: [port], canaries: [c]}
";

/// A green, committed project in which everything beside the claims is recorded.
fn recorded() -> Project {
    let project = Project::empty();
    project
        .write("docanary.yaml", "version: 2\ndocs: ['*.md']\n")
        .write("README.md", README)
        .write("guide.md", "# Guide\n")
        .write("claims/README.yaml", CLAIMS)
        .write("canaries/c.yaml", "steps: [{run: 'true'}]\n");
    project
        .docanary(&["extract", "--write", "--beside"])
        .success();
    is_green(&project);
    project.commit("Start");
    project
}

#[track_caller]
fn is_green(project: &Project) {
    project.docanary(&["check"]).success().stderr("");
}

#[test]
fn one_accept_clears_each_harmless_edit() {
    for (old, new) in [
        ("detials", "details"),
        ("[the manual]", "[our manual]"),
        ("copies in the attic.", "copies in the attic"),
        ("Writes a copy first", "Writes a copy first."),
        ("| Effect |", "| Effects |"),
        ("your notes. See [the", "any notes. See [our"),
    ] {
        let project = recorded();
        project.edit("README.md", old, new);
        project.docanary(&["check"]).code(1);
        project.docanary(&["accept", "--all"]).success();
        is_green(&project);
    }
}

#[test]
fn a_value_that_a_canary_checks_may_change() {
    let project = recorded();
    is_green(project.edit("README.md", "| 80 |", "| 81 |"));
}

#[test]
fn an_accepted_row_names_its_canary_and_cannot_flip_back() {
    let project = recorded();
    project.edit("README.md", "| true |", "| false |");
    let accept = project.docanary(&["accept", "--all"]).success();
    accept.stdout(contains("[-true-] {+false+}").and(contains("read again: canaries/c.yaml")));
    project.edit("README.md", "| false |", "| true |");
    project.docanary(&["check"]).code(1);
}

#[test]
fn a_row_cannot_lose_all_its_other_cells_unseen() {
    let project = recorded();
    project.edit("README.md", "| `--backup` | true |", "| | |");
    project.docanary(&["check"]).code(1);
    project.docanary(&["accept", "--all"]).success();
    is_green(&project);
}

#[test]
fn a_default_in_the_heading_over_a_bound_claim_cannot_flip_unseen() {
    let project = recorded();
    project.edit("README.md", "# keeper", "# backup (default: true)");
    project.docanary(&["extract", "--write"]).success();
    is_green(&project);
    project.edit("README.md", "(default: true)", "(default: false)");
    project.docanary(&["check"]).code(1);
    project.docanary(&["accept", "--all"]).success();
    is_green(&project);
}

#[test]
fn a_moved_paragraph_takes_its_entries_along() {
    let paragraph = "It never deletes your notes. See [the manual](a.md) for detials.\n";
    let project = recorded();
    project
        .edit("README.md", paragraph, "")
        .append("guide.md", paragraph);
    let check = project.docanary(&["check"]).code(1);
    check.stdout(contains("moved to guide.md").and(contains("1 stale, 0 unclaimed")));
    project.docanary(&["accept", "notes"]).success();
    is_green(&project);
    assert!(project.read("claims/guide.yaml").contains("beside: notes"));
}

#[test]
fn a_renamed_document_takes_one_command() {
    let project = recorded();
    project.git(&["mv", "README.md", "INDEX.md"]);
    project.docanary(&["accept", "--all"]).success();
    is_green(&project);
}

#[test]
fn a_deleted_sentence_is_not_rebound_to_its_sibling() {
    let project = recorded();
    project.write("claims/README.yaml", CLAIMS);
    project.edit("README.md", "It keeps old copies in the attic.\n", "");
    project.docanary(&["accept", "copies"]).code(1);
    project.commit("Drop a sentence");
    project.docanary(&["accept", "copies"]).code(1);
    assert!(project.read("claims/README.yaml").contains("old copies"));
}

#[test]
fn a_promise_beside_a_claim_is_recorded_as_a_claim() {
    let project = recorded();
    project.edit(
        "README.md",
        "your notes.",
        "your notes. It never uses the network.",
    );
    project
        .docanary(&["extract", "--write", "--beside"])
        .success();
    let recorded = "text: It never uses the network.\n    not-inspected";
    assert!(project.read("claims/README.yaml").contains(recorded));
}

#[test]
fn an_uninspected_promise_beside_a_claim_cannot_change_in_silence() {
    let project = recorded();
    project.edit(
        "README.md",
        "your notes.",
        "your notes. It keeps 3 copies by default.",
    );
    project
        .docanary(&["extract", "--write", "--beside"])
        .success();
    project.edit("README.md", "3 copies", "9 copies");
    let check = project.docanary(&["check"]).code(1);
    check.stdout(contains("beside the claim `notes`"));
    project.docanary(&["accept", "--all"]).success();
    is_green(&project);
}
