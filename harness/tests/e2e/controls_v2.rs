//! The controls of version 2: one subject at a time, named flags, cells and their waivers.

use docanary::receipt::{ClaimRecord, ControlResult, Status};

use crate::support::Project;

/// A version 2 project with the subjects `tool`, which is this script, `list` and `unused`.
fn project(script: &str, readme: &str, claims: &[&str], steps: &str) -> Project {
    let project = Project::empty();
    let subjects = "{list: {path: bin/list}, tool: {path: bin/tool}, unused: {path: bin/list}}";
    let numbered = claims.iter().enumerate();
    let claims = numbered.map(|(n, it)| format!("  - {{id: c{n}, canaries: [c], {it}}}\n"));
    project
        .write(
            "docanary.yaml",
            format!("version: 2\nextractor: off\nsubjects: {subjects}\n"),
        )
        .write("bin/tool", format!("#!/bin/sh\n{script}\n"))
        .write("bin/list", "#!/bin/sh\nls\n")
        .write("README.md", readme)
        .write(
            "claims/a.yaml",
            format!("doc: README.md\nclaims:\n{}", String::from_iter(claims)),
        )
        .write("canaries/c.yaml", format!("steps: {steps}"));
    project
}

fn saying(sentence: &str, script: &str, steps: &str) -> Project {
    project(script, sentence, &[&format!("text: '{sentence}'")], steps)
}

/// The controls of a claim's runs, as `name: result`.
fn controls(claim: &ClaimRecord) -> Vec<String> {
    let all = claim.runs.iter().flat_map(|run| &run.controls);
    all.map(|it| format!("{}: {:?}", it.name, it.result))
        .collect()
}

#[test]
fn a_check_on_one_subject_does_not_vouch_for_another() {
    let steps = |check| {
        format!("[{{write: {{a: x, b: y}}}}, {{run: tool a}}, {{run: list, stdout: {check}}}]")
    };
    let honest = saying("It removes.", "rm $1", &steps("{is: b}"));
    let both = ["list does nothing: Caught", "tool does nothing: Caught"];
    assert_eq!(controls(&honest.verdict(0)), both);

    let gutted = saying("It removes.", "rm $1", &steps("b"));
    assert_eq!(controls(&gutted.verdict(1))[1], "tool does nothing: Missed");
    gutted.edit("docanary.yaml", "version: 2", "version: 1");
    assert_eq!(gutted.verdict(0).status, Status::Pass);
}

#[test]
fn a_subject_that_is_only_run_after_the_first_catch_has_its_turn() {
    let steps = "[{run: tool, stdout: hi}, {run: list}]";
    let claim = saying("It greets.", "echo hi", steps).verdict(1);
    assert_eq!(
        controls(&claim),
        ["tool does nothing: Caught", "list does nothing: Missed"]
    );
}

#[test]
fn steps_that_run_no_subject_are_told_so_even_if_they_notice_the_stand_in() {
    for script in [
        "$PROJECT/bin/tool",
        "cat $(command -v tool) | grep -o bin/tool && echo hi",
    ] {
        let steps = format!("[{{run: '{script}', stdout: hi}}]");
        let claim = saying("It greets.", "echo hi", &steps).verdict(1);
        assert_eq!(claim.status, Status::Vacuous);
        assert!(claim.reason.unwrap().contains("ran no subject"));
    }
}

/// Prints the value of `--keep` or `-k`, by default 3, and refuses any other word.
const KEEP: &str = r#"n=3; while [ $# -gt 0 ]; do case $1 in
--keep | -k) n=$2; shift ;; --keep=*) n=${1#*=} ;; -k*) n=${1#-k} ;; --) break ;; *) exit 2 ;;
esac; shift; done; echo "keeps $n""#;

#[test]
fn a_named_flag_has_to_make_a_difference_however_it_is_spelt() {
    for arguments in ["--keep N", "--keep=N", "-k N", "-kN"] {
        for (n, code) in [("5", 0), ("3", 1)] {
            let steps = format!("[{{run: tool {arguments}, stdout: keeps N}}]").replace('N', n);
            let claim = saying("`-k`, `--keep` sets it.", KEEP, &steps).verdict(code);
            assert_eq!(claim.status == Status::Vacuous, code == 1, "{steps}");
            assert!(controls(&claim)[1].contains("is dropped"), "{steps}");
        }
    }
}

#[test]
fn a_flag_that_no_subject_receives_has_no_control() {
    let steps = "[{run: tool -- --keep 5, stdout: keeps 3}]";
    let claim = saying("Without `--keep` it is three.", KEEP, steps).verdict(0);
    assert_eq!(controls(&claim), ["tool does nothing: Caught"]);
}

#[test]
fn claims_that_share_a_run_answer_only_for_their_own_flags() {
    let claims = [
        "text: It counts.",
        "text: Use --keep.",
        "text: Say --keep 3., indifferent: {--keep: it names the default}",
    ];
    let readme = "It counts.\n\nUse --keep.\n\nSay --keep 3.\n";
    let project = project(
        KEEP,
        readme,
        &claims,
        "[{run: tool --keep 3, stdout: keeps 3}]",
    );
    let receipt = project.verify(&[], 1);
    let statuses = Vec::from_iter(receipt.claims.iter().map(|it| it.status));
    assert_eq!(statuses, [Status::Pass, Status::Vacuous, Status::Pass]);
    let waived = &receipt.claims[2];
    assert_eq!(controls(waived)[1], "--keep is dropped: Waived");
    assert_eq!(waived.indifferent["--keep"], "it names the default");
    assert!(receipt.warnings.is_empty());

    project.edit("claims/a.yaml", "{--keep:", "{--kep:");
    let receipt = project.verify(&[], 1);
    assert_eq!(receipt.claims[2].status, Status::Vacuous);
    assert!(receipt.warnings[0].message.contains("`--kep`"));
    project.edit("claims/a.yaml", "it names the default", "false");
    project.docanary(&["check"]).code(2);
}

#[test]
fn each_cell_has_to_be_told_from_nonsense_unless_it_is_waived() {
    let script = "case $1 in json) echo written ;; *) echo refused ;; esac";
    let table = "| Format | Result |\n|-|-|\n| json | written |\n| any other | refused |\n";
    let steps = r#"[{run: 'tool "$CLAIM_FORMAT"', stdout: $CLAIM_RESULT}]"#;
    let project = project(
        script,
        table,
        &["table: {format: Format, result: Result}"],
        steps,
    );
    let reason = project.verdict(1).reason.unwrap();
    assert!(
        reason.contains(r#"indifferent: {"any other": REASON}"#),
        "{reason}"
    );

    project.edit(
        "claims/a.yaml",
        "table:",
        "indifferent: {any other: the fallback}, table:",
    );
    let claim = project.verdict(0);
    let all = claim.runs.iter().flat_map(|run| &run.controls);
    assert_eq!(
        all.filter(|it| it.result == ControlResult::Waived).count(),
        1
    );
}

#[test]
fn one_run_behind_many_sentences_gets_a_warning_in_every_shard() {
    for (count, warnings) in [(10, 0), (11, 1)] {
        let texts = Vec::from_iter((0..count).map(|n| format!("It greets {n}. It waves.")));
        let claims = Vec::from_iter(texts.iter().map(|text| format!("text: {text}")));
        let claims = Vec::from_iter(claims.iter().map(String::as_str));
        let project = project(
            "echo hi",
            &texts.join("\n\n"),
            &claims,
            "[{run: tool, stdout: hi}]",
        );
        assert_eq!(
            project.verify(&["--shard", "1/4"], 0).warnings.len(),
            warnings
        );
    }
}

#[test]
fn what_a_stand_in_notes_down_is_not_observed() {
    let steps = "[{observe: {writes: {only: []}}, during: [{run: tool --dry-run}]}]";
    let project = saying("`--dry-run` writes nothing.", "true", steps);
    let claim = project.verdict(1);
    let missed = ["tool does nothing: Missed", "--dry-run is dropped: Missed"];
    assert!(
        claim.status == Status::NotRun || controls(&claim) == missed,
        "{claim:?}"
    );
}
