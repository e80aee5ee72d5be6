//! The verbs that write a project's files: `init`, `extract --write`, `accept` and `new`.

use std::fs;
use std::os::unix::fs::symlink;

use docanary::receipt::Status;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{PROMISE, Project};

const CLAIMS: &str = "claims/readme.yaml";
const SENDS: &str = "The tool never sends your files anywhere.";

#[test]
fn init_leads_to_a_green_run_with_nothing_inspected() {
    let project = Project::empty();
    let odd = r#"It never deletes `*.tmp`, \[x\], `<dir>` or "a: #b"."#;
    let text = format!("# Tool\n\n{SENDS}\n\n- {odd}\n- {SENDS}\n");
    project
        .write("README.md", text)
        .write("README.ko.md", "이 도구는 파일을 절대 삭제하지 않습니다.\n")
        .write("CHANGES.md", SENDS);
    project.docanary(&["init"]).success();
    let receipt = project.verify(&[], 0);
    assert_eq!(receipt.count(Status::NotInspected), 3);
    assert!(receipt.claims.len() == 3 && receipt.warnings.is_empty());
    assert!(project.read("claims/README.yaml").contains("occurs: 2"));

    project.append("docanary.yaml", "# mine\n");
    project.docanary(&["init"]).code(2);
    assert!(project.read("docanary.yaml").ends_with("# mine\n"));
}

#[test]
fn init_says_when_it_finds_nothing() {
    let project = Project::empty();
    project.docanary(&["init"]).code(2).stderr(contains("FILE"));
    project.write("README.md", b"caf\xe9\n");
    project
        .docanary(&["init"])
        .code(2)
        .stderr(contains("UTF-8"));
    assert!(!project.path("docanary.yaml").exists());
    project.write("README.md", "# Tool\n");
    let init = project.docanary(&["init"]).success();
    init.stdout(contains("no promise"));
}

#[test]
fn write_appends_and_changes_nothing_that_was_there() {
    let project = Project::greeter();
    let before = format!("\u{feff}# mine\n{}  # more to come\n", project.read(CLAIMS));
    let before = before.replace('\n', "\r\n");
    project
        .append("docanary.yaml", "docs: [{path: README.md, strict: true}]\n")
        .append(
            "README.md",
            &format!("\n{SENDS}\n\nThanks to all our contributors!\n"),
        )
        .write("kept.yaml", &before);
    fs::remove_file(project.path(CLAIMS)).unwrap();
    symlink("../kept.yaml", project.path(CLAIMS)).unwrap();

    project.docanary(&["extract", "--write"]).success();
    let added = format!(
        "  - id: readme-tool-never-sends-your-files\n    text: {SENDS}\n    \
         not-inspected: no canary yet\nprose:\n  - \"Thanks to all our contributors!\"\n"
    );
    let after = before + &added.replace('\n', "\r\n");
    assert_eq!(project.read("kept.yaml"), after);
    project.docanary(&["check"]).success();
    project.docanary(&["extract", "--write"]).success();
    assert_eq!(project.read("kept.yaml"), after);
}

#[test]
fn write_leaves_to_a_person_what_could_change_a_promise() {
    let project = Project::greeter();
    let before = project.read(CLAIMS);
    for text in [
        format!("{PROMISE} {SENDS}\n\n{SENDS}\n"),
        "`greet` never prints hello.\n".to_owned(),
    ] {
        project.write("README.md", text);
        let write = project.docanary(&["extract", "--write"]).success();
        write.stdout(contains("README.md:1: left for you"));
        assert_eq!(project.read(CLAIMS), before);
        project.docanary(&["check"]).code(1);
    }
    project
        .docanary(&["extract", "--write", "--beside"])
        .success();
    assert_eq!(project.read(CLAIMS), before);
}

#[test]
fn each_document_gets_a_claims_file_and_ids_of_its_own() {
    let project = Project::greeter();
    let docs = [".github/a.md", "github/A.md", "github/a.mdx"];
    for doc in docs {
        project.write(doc, SENDS);
    }
    let mut write = project.command();
    write
        .current_dir(project.path("bin"))
        .args(["extract", "--write"]);
    write
        .args(docs.map(|doc| format!("../{doc}")))
        .assert()
        .success();
    assert!(
        project
            .read("claims/github/a.yaml")
            .starts_with("doc: \".github/a.md\"")
    );
    project
        .docanary(&["check"])
        .success()
        .stdout(contains("4 matched"));
}

#[test]
fn extract_gives_offsets_in_the_file_and_needs_no_project() {
    let project = Project::empty();
    let text = format!("\u{feff}# 제목\r\n\r\n{SENDS}\r\n");
    project.write("a.md", &text);
    let listed = project.docanary(&["extract", "--json", "a.md"]).success();
    let found: serde_json::Value = serde_json::from_slice(&listed.get_output().stdout).unwrap();
    let start = text.find(SENDS).unwrap();
    let expected = serde_json::json!([
        {"doc": "a.md", "line": 3, "start": start, "end": start + SENDS.len(), "text": SENDS}
    ]);
    assert_eq!(found, expected);
    project
        .docanary(&["extract", "b.md"])
        .code(2)
        .stderr(contains("b.md"));
}

#[test]
fn accept_changes_the_text_and_nothing_else() {
    let project = Project::greeter();
    project.edit(CLAIMS, "hello.\"", "hello.\" # why").edit(
        "README.md",
        "always prints",
        "never prints",
    );
    let before = project.read(CLAIMS);
    let accept = project.docanary(&["accept", "greets"]).success();
    accept
        .stdout(contains("always").and(contains("never")))
        .stderr(contains("negation"));
    let after = before.replace(&format!("\"{PROMISE}\""), "greet never prints hello.");
    assert_eq!(project.read(CLAIMS), after);
    project.docanary(&["check"]).success();
    project
        .docanary(&["accept", "greet"])
        .code(2)
        .stderr(contains("`greets`"));
}

#[test]
fn accept_refuses_what_would_not_bind() {
    let project = Project::greeter();
    project.append(CLAIMS, "    occurs: 2\n");
    let before = project.read(CLAIMS);
    let new = "`greet` always prints a hello.";
    for text in ["Gone.", &format!("{PROMISE}\n\n{new}"), new] {
        project.write("README.md", text);
        let accept = project.docanary(&["accept", "--all"]).code(1);
        accept.stderr(contains("cannot rebind `greets`"));
        assert_eq!(project.read(CLAIMS), before);
    }
    project.write("README.md", format!("{new}\n\n{new}"));
    project.docanary(&["accept", "--all"]).success();
    project.docanary(&["check"]).success();
}

#[test]
fn accept_reads_what_a_command_prints() {
    let project = Project::greeter();
    let claim = "doc: usage\nclaims: [{id: usage, text: hello to you all, canaries: [greet]}]\n";
    project
        .append(
            "docanary.yaml",
            "docs: [{name: usage, command: echo $(greet) to us all}]\n",
        )
        .write("claims/usage.yaml", claim);
    project.docanary(&["accept", "--all"]).success();
    assert_eq!(
        project.read("claims/usage.yaml"),
        claim.replace("you", "us")
    );
}

#[test]
fn a_new_canary_fails_until_it_is_filled_in() {
    let project = Project::greeter();
    project.edit(CLAIMS, "canaries: [greet]", "not-inspected: later # soon");
    let before = project.read(CLAIMS);
    for taken in ["greet", "../out", "/out"] {
        project
            .docanary(&["new", "greets", "--canary", taken])
            .code(2);
        assert_eq!(project.read(CLAIMS), before);
    }
    project.docanary(&["new", "greets"]).success();
    assert!(
        project
            .read(CLAIMS)
            .ends_with("    canaries: [greets] # soon\n")
    );
    assert_eq!(project.verdict(1).status, Status::Fail);

    project.write("canaries/greets.yaml", project.read("canaries/greet.yaml"));
    project.docanary(&["new", "greets"]).code(2);
    assert_eq!(project.verdict(0).status, Status::Pass);
}

#[test]
fn new_starts_a_canary_that_a_claim_already_names() {
    let project = Project::greeter();
    project.edit(CLAIMS, "[greet]", "[greet, more/loudly]");
    project.docanary(&["check"]).code(2);
    project.docanary(&["new", "greets"]).success();
    project.docanary(&["check"]).success();
    project.docanary(&["new", "greets"]).success();
    assert!(
        project
            .read(CLAIMS)
            .ends_with("[greet, more/loudly, greets]\n")
    );
}

#[test]
fn prune_removes_only_what_verified_nothing_and_left_no_trace() {
    let project = Project::greeter();
    let reworded = "  - {id: a, text: greet always prints hullo., not-inspected: b}\n";
    let planned = "  - {id: c, text: Planned., not-run: d}\n";
    project
        .write("README.md", "Greeter\n\nIt always prints hullo.\n")
        .append(CLAIMS, reworded)
        .append(CLAIMS, planned);
    let before = project.read(CLAIMS);
    project.append(
        CLAIMS,
        "  - {id: e, text: Gone., not-inspected: f}\nprose:\n  - Lost.\n  - Greeter\n",
    );
    project
        .docanary(&["accept", "--prune"])
        .success()
        .stdout(contains("Gone.").and(contains("Lost.")));
    assert_eq!(project.read(CLAIMS), before + "prose:\n  - Greeter\n");
}

#[test]
fn the_published_schemas_are_current() {
    for format in ["config", "claims", "canary", "fixture", "receipt"] {
        let file = format!("schemas/{format}.json");
        let published = fs::read(format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let printed = Project::empty().docanary(&["schema", format]).success();
        let is_current = printed.get_output().stdout == published;
        assert!(is_current, "run `cargo run -- schema {format} > {file}`");
    }
}
