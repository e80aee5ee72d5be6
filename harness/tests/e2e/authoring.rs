//! The drafts that `new` writes.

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
