//! The gate and the receipt: selection, gaps, `--release` and the tripwire.

use docanary::receipt::{Gap, Status};
use predicates::str::contains;

use crate::support::Project;

/// The greeter, and a second claim `waves` whose canary fails.
fn half_broken() -> Project {
    let project = Project::greeter();
    project
        .append("README.md", "\nIt waves.\n")
        .append(
            "claims/readme.yaml",
            "  - {id: waves, text: It waves., canaries: [wave]}\n",
        )
        .write(
            "canaries/wave.yaml",
            "steps: [{run: greet, stdout: wave}]\n",
        );
    project
}

#[test]
fn claims_left_out_are_not_run_and_the_receipt_is_incomplete() {
    let project = half_broken();
    assert!(project.verify(&[], 1).complete);
    for selection in [&["greets"][..], &["--shard", "1/2"]] {
        let receipt = project.verify(selection, 0);
        assert!(receipt.ok && !receipt.complete);
        assert_eq!(receipt.claims[1].status, Status::NotRun);
    }
    project.verify(&["--shard", "2/2"], 1);
}

#[test]
fn a_run_that_judged_nothing_leaves_no_older_result() {
    let project = Project::greeter();
    for args in [
        &["no-such-id"][..],
        &["--no-such-flag"],
        &["--base", "nowhere"],
    ] {
        project.verify(&[], 0);
        project.command().arg("verify").args(args).assert().code(2);
        assert!(!project.path(".docanary/receipt.json").exists(), "{args:?}");
    }
    let named = [
        "verify",
        "--receipt",
        "out/r.json",
        "--report",
        "junit=out/r.xml",
    ];
    project.docanary(&named).success();
    assert!(project.read("out/r.xml").contains("greets"));
    project
        .write("canaries/greet.yaml", "steps: oops")
        .docanary(&named)
        .code(2);
    assert!(!project.path("out/r.json").exists() && !project.path("out/r.xml").exists());
}

#[test]
fn only_a_declared_gap_holds_the_gate() {
    let other = if cfg!(target_os = "linux") {
        "macos"
    } else {
        "linux"
    };
    let project = Project::greeter();
    project.append("canaries/greet.yaml", &format!("os: [{other}]\n"));
    assert_eq!(project.verdict(0).gap, Some(Gap::OtherSystem));
    project.verify(&["--deny", "not-run"], 1);
    project.edit("canaries/greet.yaml", "os:", "needs:");
    assert!(project.verdict(1).reason.unwrap().contains(other));
    project.verify(&["--allow", "not-run"], 0);
    project.append("canaries/greet.yaml", "optional: few machines have it\n");
    assert_eq!(project.verdict(0).gap, Some(Gap::Optional));
    project.verify(&["--deny", "optional"], 1);
}

#[test]
fn a_need_is_met_by_a_program_that_env_puts_on_path() {
    let project = Project::greeter();
    let keys = "needs: [helper]\nenv: {PATH: '$PROJECT/tools:$PATH'}\n";
    project.append("canaries/greet.yaml", keys);
    assert_eq!(project.verdict(1).status, Status::NotRun);
    project.write("tools/helper", "#!/bin/sh\n");
    assert_eq!(project.verdict(0).status, Status::Pass);
}

#[test]
fn the_receipt_names_the_commit_and_leaves_the_tree_clean() {
    let project = Project::greeter();
    assert_eq!(project.verify(&[], 0).source, None);
    let commit = project.commit("first");
    let receipt = project.verify(&[], 0);
    let source = receipt.source.unwrap();
    assert_eq!((source.commit, source.dirty), (Some(commit), false));
    assert!(receipt.repository.unwrap().unchanged);
    assert!(receipt.inputs.canaries.contains_key("canaries/greet.yaml"));
    assert!(receipt.tools.contains_key("git"));
    assert_eq!(project.git(&["status", "--porcelain"]), "");
    assert!(
        project
            .write("draft", "")
            .verify(&[], 0)
            .source
            .unwrap()
            .dirty
    );
}

#[test]
fn the_tripwire_sees_what_no_boundary_stops() {
    let canary = "steps: [{run: 'chmod +x \"$PROJECT/README.md\"; greet', stdout: hello}]";
    let project = Project::with_canary(canary);
    project.commit("first");
    let receipt = project.verify(&[], 1);
    assert_eq!(receipt.claims[0].status, Status::Pass);
    assert_eq!(receipt.repository.unwrap().changes, ["file README.md"]);
}

#[test]
fn a_release_is_whole_controlled_and_committed() {
    let project = Project::greeter();
    let refused = |args: &[&str]| {
        project
            .docanary(&[&["verify", "--release"], args].concat())
            .code(2)
    };
    refused(&[]).stderr(contains("needs a commit"));
    project.commit("first");
    assert!(project.verify(&["--release"], 0).policy.release);
    for args in [
        &["greets"][..],
        &["--shard", "1/2"],
        &["--no-controls"],
        &["--allow", "not-run"],
    ] {
        refused(args);
    }
    project.write("draft", "");
    refused(&[]).stderr(contains("`draft` is not committed"));
}

#[test]
fn a_repository_that_git_cannot_read_stops_only_a_release() {
    let project = Project::greeter();
    project.commit("first");
    project.git(&["update-index", "--split-index"]);
    assert!(project.verify(&["--release"], 0).warnings.is_empty());

    project.git(&["config", "core.repositoryFormatVersion", "7"]);
    let receipt = project.verify(&[], 0);
    assert_eq!((receipt.repository, receipt.warnings.len()), (None, 1));
    assert!(receipt.source.is_none_or(|it| it.dirty));
    project.docanary(&["verify", "--release"]).code(2);
}

#[test]
fn a_canary_that_no_claim_names_is_a_warning() {
    let project = Project::greeter();
    project.write("canaries/spare.yaml", "steps: [{run: exit 1}]");
    let warnings = project.verify(&[], 0).warnings;
    let files: Vec<_> = warnings.iter().map(|it| it.file.as_deref()).collect();
    assert_eq!(files, [Some("canaries/spare.yaml")]);
}

#[test]
fn a_projects_own_tests_count_only_if_they_ran() {
    let project = Project::greeter();
    project.edit(
        "claims/readme.yaml",
        "canaries: [greet]",
        "tests: [says_hello]",
    );
    assert_eq!(project.verdict(1).status, Status::NotRun);
    for (inner, code, status) in [
        ("", 0, Status::Pass),
        ("<skipped/>", 1, Status::NotRun),
        ("<failure/>", 1, Status::Fail),
    ] {
        let xml = format!("<testsuite><testcase name='says_hello'>{inner}</testcase></testsuite>");
        let claim = project
            .write("j.xml", xml)
            .verify(&["--junit", "j.xml"], code)
            .claims
            .remove(0);
        assert_eq!(
            (claim.status, claim.uncontrolled.is_some()),
            (status, code == 0)
        );
    }
}
