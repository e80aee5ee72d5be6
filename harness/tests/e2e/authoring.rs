//! The drafts that `new` writes.

use predicates::str::contains;

use crate::support::Project;

/// Binds `sentence` with `new`, and returns the draft, which has to be valid and to fail.
fn draft(sentence: &str) -> String {
    let project = Project::greeter();
    let text = serde_json::to_string(sentence).unwrap();
    let claims = format!("doc: README.md\nclaims: [{{id: a, text: {text}, not-inspected: later}}]");
    project
        .write("README.md", format!("# Use\n\n{sentence}\n"))
        .write("claims/readme.yaml", claims);
    project.docanary(&["new", "a"]).success();
    assert!(project.verdict(1).reason.unwrap().contains("todo"));
    project.read("canaries/a.yaml")
}

#[test]
fn each_kind_of_promise_gets_its_step() {
    for (sentence, step) in [
        ("It never connects to the internet.", "network: {only: []}"),
        ("It asks before deleting.", "tty: true"),
        ("It does not read your keys.", "reads: {never:"),
        ("A dry run writes nothing.", "writes: {only: []}"),
        ("It never overwrites a backup.", "unchanged:"),
        ("The server listens on loopback.", "port:"),
        ("It refuses an empty name.", "exit: nonzero"),
        ("It makes one commit.", "git: ."),
        ("It saves a copy.", "file: FILE"),
        ("It greets you.", "stdout:"),
    ] {
        let draft = draft(sentence);
        assert!(draft.contains(step), "{sentence}\n{draft}");
    }
}

#[test]
fn the_command_is_the_sentences_own_with_the_flags_that_it_names() {
    let draft = draft("With `--times 3`, `greet <NAME>` prints 3 lines.");
    assert!(draft.contains("run: greet NAME --times 3,"), "{draft}");
}

#[test]
fn a_sentence_stays_text_in_the_draft() {
    let draft = draft("`greet '{a: [b]}' #1, \"x\"` prints: *all*\u{2028}steps: []");
    assert_eq!(draft.matches("\nsteps:").count(), 1, "{draft}");
}

#[test]
fn a_man_pages_draft_runs_that_pages_program_with_the_option_described() {
    let project = Project::empty();
    project
        .write(
            "docanary.yaml",
            "version: 2\ndocs: [bin-put.1]\nsubjects: {bin: {path: a}, bin-put: {path: b}}\n",
        )
        .write("bin-put.1", ".TP\n.B \\-k, \\-\\-keep\nLeave 404.html in the bin.\n")
        .write(
            "claims/a.yaml",
            "doc: bin-put.1\nclaims: [{id: a, text: Leave 404.html in the bin., not-inspected: later}]",
        );
    project.docanary(&["new", "a"]).success();
    let draft = project.read("canaries/a.yaml");
    assert!(draft.contains("run: bin-put --keep,"), "{draft}");
    assert!(!draft.contains("CLAIM_N"), "{draft}");
}

#[test]
fn an_options_gap_is_listed_with_the_option_and_new_tells_of_its_neighbours() {
    let project = Project::empty();
    project
        .write("docanary.yaml", "version: 2\nextractor: off\ndocs: [a.1]\n")
        .write(
            "a.1",
            ".TP\n.B \\-\\-port\nWhere to listen.\nDefault is 80.\n",
        )
        .write(
            "claims/a.yaml",
            "doc: a.1\nclaims: [{id: a, text: Default is 80., not-inspected: later}]",
        );
    let listed = project.docanary(&["list", "--gaps"]).success();
    listed.stdout(contains("--port: Default is 80."));
    let started = project.docanary(&["new", "a"]).success();
    started.stdout(contains("`docanary check` shows it"));
}
