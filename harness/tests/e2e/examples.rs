//! Code blocks that are their own canaries, and `verify --update`.

use docanary::receipt::Status;
use predicates::str::contains;

use crate::support::Project;

/// The greeter under version 2, whose README is `page` and whose one claim has these keys.
fn example(page: &str, keys: &str) -> Project {
    let project = Project::greeter();
    let claims = format!("doc: README.md\nclaims:\n  - {{id: use, {keys}}}\n");
    project
        .append("docanary.yaml", "version: 2\nrunners: {shell: sh -e}\n")
        .write("README.md", page)
        .write("claims/readme.yaml", claims);
    project
}

fn status(block: &str, keys: &str) -> Status {
    let page = format!("```console\n$ greet\nhello\n{block}```\n");
    let project = example(&page, &format!("example: greet, {keys}"));
    project.docanary(&["verify"]);
    project.receipt().claims[0].status
}

#[test]
fn a_comment_stands_between_a_blank_line_and_a_command() {
    for (block, expected) in [
        ("\n# it's\n# next\n\n# more\n$ true\n", Status::Pass),
        ("$ echo '# a'\n# a\n\n# b\n$ true\n", Status::Pass),
        ("# no blank line\n$ true\n", Status::Fail),
        ("\n# no command\n", Status::Fail),
    ] {
        assert_eq!(status(block, ""), expected, "{block}");
    }
    let project = example(
        "```console\n$ greet\nhello\n\n# a\n$ true\n```\n",
        "example: greet",
    );
    project
        .edit("docanary.yaml", "version: 2", "version: 1")
        .verdict(1);
}

#[test]
fn a_command_may_fail_only_where_its_status_is_checked() {
    for (block, keys, expected) in [
        ("$ (exit 3)\n$ echo $?\n3\n", "", Status::Pass),
        ("$ false\n$ echo \"code $?\"\ncode 1\n", "", Status::Pass),
        ("$ (exit 3)\n", "exit: 3", Status::Pass),
        ("$ exit 3\n", "exit: nonzero", Status::Pass),
        ("$ (exit 4)\n$ echo $?\n3\n", "", Status::Fail),
        ("$ false\n$ echo $?\n...\n", "", Status::Fail),
        ("$ false\n$ echo $? >status\n", "", Status::Fail),
        ("$ false\n$ false\n", "exit: 1", Status::Fail),
        ("$ no-such-program\n...\n", "exit: nonzero", Status::Fail),
        ("", "exit: 1", Status::Fail),
    ] {
        assert_eq!(status(block, keys), expected, "{block} {keys}");
    }
}

#[test]
fn then_checks_what_the_block_left() {
    let block = "$ greet >said\n";
    assert_eq!(
        status(block, "then: [{file: said, is: hello}, test -s said]"),
        Status::Pass
    );
    assert_eq!(status(block, "then: [{file: said, is: bye}]"), Status::Fail);
}

#[test]
fn a_runner_runs_a_block_of_its_language() {
    let page = "```Shell\ntest -f example.shell\ngreet\n```\n";
    let claim = example(page, "example: test -f").verdict(0);
    assert!(claim.runs[0].uncontrolled.is_some());
    let declared = example(
        page,
        "example: test -f, controls: [{replace: {greet: exit 1}}]",
    );
    assert_eq!(declared.verdict(0).runs[0].controls.len(), 1);
    for (page, keys, expected) in [
        (page, "example: test -f, subjects: [greet]", Status::Vacuous),
        (
            "```shell\ntest -f other\n```\n",
            "example: test -f",
            Status::Fail,
        ),
        (
            "```ruby\ntest -f other\n```\n",
            "example: test -f",
            Status::Stale,
        ),
    ] {
        assert_eq!(example(page, keys).verdict(1).status, expected, "{page}");
    }
}

#[test]
fn update_rewrites_output_and_nothing_else() {
    let page = |first: &str, second: &str| {
        let block =
            format!("$ greet\n{first}\n\n# where\n$ echo at $$; echo; pwd\nat ...  \n{second}");
        let quoted = format!("```console\n{block}\n```")
            .replace('\n', "\n> ")
            .replace("> \n", ">\n");
        format!("\u{feff}Some  *prose*.\n\n> {quoted}\n\nMore.").replace('\n', "\r\n")
    };
    let project = example(&page("hi\nthere", "old"), "example: greet");
    let updated = project.docanary(&["verify", "--update"]).code(0);
    updated
        .stdout(contains("-> hi\n"))
        .stdout(contains("+> hello\n"));
    assert_eq!(project.read("README.md"), page("hello", "\n.../repo"));
}

#[test]
fn update_adds_no_line_end_to_a_file_that_lacks_its_last() {
    for output in ["", "\n    hi"] {
        let project = example(&format!("Try:\n\n    $ greet{output}"), "example: greet");
        project.verify(&["--update"], 0);
        assert_eq!(project.read("README.md"), "Try:\n\n    $ greet\n    hello");
    }
}

#[test]
fn update_leaves_a_failure_and_output_that_would_break_the_block() {
    for (block, keys) in [
        ("$ greet\nhi\n$ false\n", ""),
        ("$ greet\nhello\n$ false\n$ echo $?\n0\n", ""),
        ("$ greet\nhello\n$ echo new; false\nold\n", "exit: 1"),
        ("$ greet\nhello\n$ echo '$ rm a'\nold\n", ""),
        ("$ greet\nhello\n$ printf '`%.0s' 1 2 3\nold\n", ""),
    ] {
        let page = format!("```console\n{block}```\n");
        let project = example(&page, &format!("example: greet, {keys}"));
        project.verify(&["--update"], 1);
        assert_eq!(project.read("README.md"), page);
    }
}
