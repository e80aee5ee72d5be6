//! What a run prints, and the verbs that work on receipts: `report` and `diff`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{DOCANARY, Project};

const BROKEN: &str = "#!/bin/sh\necho goodbye\n";

fn stdout(done: Assert) -> String {
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

/// The greeter with a second sentence, whose claim `polite` has the same canary.
fn two_claims() -> Project {
    let project = Project::greeter();
    let claim = "  - {id: polite, text: It is polite., canaries: [greet]}\n";
    project
        .append("README.md", "\nIt is polite.\n")
        .append("claims/readme.yaml", claim);
    project
}

fn save(project: &Project, receipt: &str) {
    project
        .docanary(&["verify", "--receipt", receipt])
        .success();
}

#[test]
fn a_failure_reads_like_a_compiler_error() {
    let project = Project::greeter();
    project.write("bin/greet", "#!/bin/sh\necho goodbye\necho tired >&2\n");
    let printed = stdout(project.docanary(&["verify"]).code(1));
    let (finding, summary) = printed.trim().split_once("\n\n").unwrap();
    insta::assert_snapshot!(finding, @r#"
    error[FAIL]: greets: step `greet`: stdout: expected has "hello", observed "goodbye\n"
     --> README.md:3:1
      |
    3 | `greet` always prints hello.
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      |
      = canary: greet
      = step: canaries/greet.yaml:2: greet
      = check: stdout
      = expected: has "hello"
      = observed: "goodbye\n"
      = stderr: tired
      = claim: claims/readme.yaml:3
      = rerun: docanary verify greets
    "#);
    assert!(summary.contains("1 FAIL") && summary.ends_with("The gate does not hold."));
}

#[test]
fn a_document_saved_on_windows_is_quoted_like_any_other() {
    let findings = [
        "# Greeter\n\nIt always prints hi.\n",
        "\u{feff}# Greeter\r\n\r\nIt always prints hi.\r\n",
    ]
    .map(|page| {
        let project = Project::greeter();
        project
            .write("README.md", page)
            .edit("claims/readme.yaml", "`greet`", "It");
        let printed = stdout(project.docanary(&["verify"]).code(1));
        printed.trim().split("\n\n").next().unwrap().to_owned()
    });
    assert_eq!(findings[0], findings[1]);
    assert!(findings[0].contains("It always prints [-hello.-] {+hi.+}"));
    assert!(findings[0].contains("docanary accept greets"));
}

#[test]
fn the_rerun_command_of_a_generated_case_has_its_seed() {
    let canary = "for-all: {n: {int: [1, 9]}}\nsteps:\n  - run: test $N = 0\n";
    let project = Project::with_canary(canary);
    let done = project.docanary(&["verify", "--seed", "41"]).code(1);
    done.stdout(contains("rerun: docanary verify greets --seed 41"));
}

#[test]
fn a_canarys_output_commands_neither_the_terminal_nor_the_runner() {
    let project = Project::greeter();
    let forgery = r"printf '\033[2J\377\n::error::a\nb\r::notice::c #\033[m#[group]d\n' >&2";
    project.write("bin/greet", format!("#!/bin/sh\n{forgery}\n"));
    let printed = stdout(project.docanary(&["verify"]).code(1));
    assert!(printed.contains("[group]d") && !printed.contains("##["));
    assert!(!printed.contains(['\x1b', '\r']));
    assert!(!printed.lines().any(|line| line.trim().starts_with("::")));
}

#[test]
fn a_canary_that_fails_two_claims_is_explained_once() {
    let project = two_claims();
    project.write("bin/greet", BROKEN);
    let printed = stdout(project.docanary(&["verify"]).code(1));
    assert_eq!(printed.matches("= observed").count(), 1);
    assert!(printed.contains("3 | `greet`") && printed.contains("5 | It is polite."));
}

#[test]
fn an_uncontrolled_pass_is_marked() {
    let done = Project::greeter()
        .docanary(&["verify", "--no-controls"])
        .success();
    done.stderr(contains("PASS greets (uncontrolled"))
        .stdout(contains("1 PASS (1 uncontrolled)"));
}

#[test]
fn one_red_run_writes_every_report_as_its_receipt_alone_would() {
    let project = Project::greeter();
    project.write("bin/greet", BROKEN);
    let formats = "markdown html junit sarif github github-summary in-toto badge";
    let targets = formats
        .split(' ')
        .map(|format| format!("--report={format}=out/{format}"));
    project
        .command()
        .arg("verify")
        .args(targets)
        .assert()
        .code(1);

    let elsewhere = Project::empty();
    elsewhere.write("r.json", project.read(".docanary/receipt.json"));
    for format in formats.split(' ') {
        let printed = elsewhere.docanary(&["report", "r.json", "--format", format]);
        printed
            .success()
            .stdout(project.read(&format!("out/{format}")));
    }
}

#[test]
fn the_page_shows_a_document_in_the_format_in_which_it_was_read() {
    let project = Project::greeter();
    project
        .write("README", project.read("README.md"))
        .edit("claims/readme.yaml", "README.md", "README")
        .append(
            "docanary.yaml",
            "docs: [{path: README, format: markdown}]\n",
        )
        .verify(&["--report", "html=out.html"], 0);
    assert!(project.read("out.html").contains("<h1>Greeter</h1>"));
}

#[test]
fn what_is_no_receipt_is_named() {
    let project = Project::empty();
    project.write("cut.json", "{\"schema\": 1,\n");
    for args in [
        &["report", "cut.json"][..],
        &["merge", "cut.json"],
        &["diff", "cut.json", "cut.json"],
    ] {
        project
            .docanary(args)
            .code(2)
            .stdout("")
            .stderr(contains("cut.json:2"));
    }
}

#[test]
fn a_status_block_in_a_strict_document_settles_at_once() {
    let project = Project::greeter();
    project
        .append("docanary.yaml", "docs: [{path: README.md, strict: true}]\n")
        .append(
            "README.md",
            "\n<!-- docanary:begin -->\n<!-- docanary:end -->\n",
        );
    let (before, check) = (
        project.read("README.md"),
        ["report", "--update", "README.md", "--check"],
    );
    project.verify(&[], 0);
    project.docanary(&check).code(1);
    assert_eq!(project.read("README.md"), before);

    let page = project.path("README.md");
    fs::set_permissions(&page, Permissions::from_mode(0o600)).unwrap();
    project.docanary(&check[..3]).success();
    assert_eq!(page.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(project.read("README.md").contains("1 PASS"));
    project.verify(&[], 0);
    project.docanary(&check).success();
}

#[test]
fn a_partial_run_updates_no_status_block() {
    let project = two_claims();
    project.verify(&["greets"], 0);
    let done = project.docanary(&["report", "--update", "README.md"]);
    done.code(2).stderr(contains("partial run"));
}

#[test]
fn a_receipt_is_green_only_if_its_claims_are() {
    let project = Project::greeter();
    project.write("bin/greet", BROKEN).verify(&[], 1);
    let red = project.read(".docanary/receipt.json");
    project.write("r.json", red.replacen(r#""ok": false"#, r#""ok": true"#, 1));
    let report = project.docanary(&["report", "r.json"]);
    report.stdout(contains("The gate does not hold"));

    let hollow = r#"{"schema": 1, "ok": true, "complete": true, "claims": []}"#;
    project.write("r.json", hollow);
    for verb in ["report", "merge"] {
        let done = project.docanary(&[verb, "r.json"]);
        done.code(2).stderr(contains("no claims"));
    }
}

#[test]
fn diff_fails_on_a_demotion_that_the_gate_lets_through() {
    let project = two_claims();
    save(&project, "old.json");
    project.edit(
        "claims/readme.yaml",
        "canaries: [greet]}",
        "not-inspected: too hard}",
    );
    save(&project, "new.json");
    let worse = project.docanary(&["diff", "old.json", "new.json"]).code(1);
    worse.stdout(contains("| `polite` | PASS | NOT INSPECTED |").and(contains("`greets`").not()));
    project
        .docanary(&["diff", "new.json", "old.json"])
        .success()
        .stdout(contains("1 better"));
}

#[test]
fn bash_completes_a_format_and_each_verb_has_a_man_page() {
    let project = Project::empty();
    let script = r#"eval "$("$0" completions bash)"
        COMP_WORDS=(docanary report --format sa) COMP_CWORD=3
        _docanary docanary sa --format; echo "${COMPREPLY[@]}""#;
    let mut bash = assert_cmd::Command::from_std(project.process("bash"));
    bash.args(["-c", script, DOCANARY])
        .assert()
        .stdout("sarif\n");

    project.docanary(&["man", "man/man1"]).success();
    assert!(
        project
            .read("man/man1/docanary.1")
            .contains(r"docanary\-merge(1)")
    );
    assert!(
        project
            .read("man/man1/docanary-verify.1")
            .contains(r"\-\-shard")
    );
}
