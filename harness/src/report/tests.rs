//! What each format makes of a receipt.

use clap::ValueEnum;
use serde_json::{Value, from_value, json};

use super::{Format, comment, render, sarif};
use crate::receipt::samples::{claim, receipt, unclaimed};
use crate::receipt::{Allow, Receipt, Status, diff};

const HOSTILE: &str = "\x1b[31mx\x1b[m\x1b[2J\x07\0\u{fffe} ]]> <img src=x onerror=1> | ```\n::warning::a\r##[error]b %0A [[ATTACHMENT|a]]";

fn mixed() -> Receipt {
    let mut bare = claim("bare", Status::Pass);
    bare.uncontrolled = Some("no subjects".into());
    let rest = [
        ("good", Status::Pass),
        ("unseen", Status::NotInspected),
        ("admitted", Status::Known),
        ("broken", Status::Fail),
    ];
    receipt(
        rest.map(|(id, status)| claim(id, status))
            .into_iter()
            .chain([bare]),
    )
}

fn hostile() -> Receipt {
    let mut failed = claim("broken", Status::Fail);
    let check = json!({"what": HOSTILE, "expected": HOSTILE, "observed": HOSTILE, "ok": false});
    let step = json!({"name": HOSTILE, "stderr": HOSTILE, "checks": [check]});
    let run = json!({"canary": HOSTILE, "status": "FAIL", "steps": [step]});
    failed.runs.push(from_value(run).unwrap());
    let mut claims = [failed, claim("unseen", Status::NotInspected)];
    for claim in &mut claims {
        (claim.text, claim.doc, claim.reason) =
            (HOSTILE.into(), HOSTILE.into(), Some(HOSTILE.into()));
    }
    receipt(claims)
}

fn parsed(receipt: &Receipt, format: Format) -> Value {
    serde_json::from_str(&render(receipt, format)).unwrap()
}

/// Each test case's name, and the first element in it.
fn cases(receipt: &Receipt) -> Vec<String> {
    let xml = render(receipt, Format::Junit);
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let cases = xml.descendants().filter(|it| it.has_tag_name("testcase"));
    let cases = cases.map(|case| {
        let inside = case
            .first_element_child()
            .map_or("", |it| it.tag_name().name());
        format!("{}:{inside}", case.attribute("name").unwrap())
    });
    cases.collect()
}

#[test]
fn every_format_marks_an_uncontrolled_pass() {
    let controlled = receipt([claim("a", Status::Pass)]);
    let mut bare = controlled.clone();
    bare.claims[0].uncontrolled = Some("no subjects".into());
    for &format in Format::value_variants() {
        let marks = |receipt| render(receipt, format).matches("uncontrolled").count();
        assert!(marks(&bare) > marks(&controlled), "{format:?}");
    }
}

#[test]
fn no_format_passes_on_escapes_or_commands() {
    for &format in Format::value_variants() {
        let text = render(&hostile(), format);
        let is_json = matches!(format, Format::Sarif | Format::InToto);
        assert!(!text.contains(['\x1b', '\x07', '\0', '\r']), "{format:?}");
        assert!(is_json || !text.contains("[31m"), "{format:?}");
        // A page is for a browser, and what the other formats hold may reach a log.
        let is_command = |line: &str| line.trim().starts_with("::w") || line.contains("##[");
        assert!(
            format == Format::Html || !text.lines().any(is_command),
            "{format:?}"
        );
    }
    assert_eq!(cases(&hostile()), ["broken:failure", "unseen:skipped"]);
    assert!(!render(&hostile(), Format::Junit).contains("[[ATTACHMENT|"));
    let stored = hostile().to_json();
    assert!(!stored.contains("##["));
    assert_eq!(serde_json::from_str::<Receipt>(&stored).unwrap(), hostile());
    assert!(!render(&hostile(), Format::Html).contains("<img"));
    let commands = render(&hostile(), Format::Github);
    let names: Vec<_> = commands.lines().map(|it| it.split(' ').next()).collect();
    assert_eq!(names, [Some("::error"), Some("::notice")]);
    assert!(commands.contains("%250A") && !commands.contains("##["));
}

#[test]
fn markdown_lists_statuses_apart_and_gives_reasons() {
    let page = render(&mixed(), Format::Markdown);
    let section = |name| page.split("\n## ").find(|it| it.starts_with(name)).unwrap();
    assert!(
        section("NOT INSPECTED")
            .contains("`unseen` | `README.md:3` | It does unseen. | why unseen")
    );
    assert!(section("PASS (2)").contains("`good`") && !section("PASS").contains("unseen"));
    assert!(section("What fails").contains("broken: why broken"));
}

#[test]
fn pages_for_github_stay_within_its_limits() {
    let many = receipt((0..600).map(|nth| {
        let mut claim = claim(&format!("c{nth}"), Status::Fail);
        claim.text = "long ".repeat(1000);
        claim
    }));
    let summary = render(&many, Format::GithubSummary);
    assert!(summary.len() <= 1 << 20 && summary.contains("Cut to fit"));
    assert_eq!(summary.matches("```").count() % 2, 0);
    let none = receipt([]);
    let comment = comment::render(&diff::diff(&none, &many), &none, &many);
    assert!(comment.len() <= 65_536 && comment.contains("600 worse"));
    let commands = render(&many, Format::Github);
    assert!(commands.lines().all(|line| line.chars().count() < 4096));
    assert!(commands.contains("the log has 590 more"));
}

#[test]
fn junit_has_a_case_for_each_claim_and_is_red_when_the_gate_is() {
    let expected = [
        "good:",
        "unseen:skipped",
        "admitted:skipped",
        "broken:failure",
        "bare:system-out",
    ];
    assert_eq!(cases(&mixed()), expected);
    let mut loose = receipt([claim("good", Status::Pass)]);
    loose.unclaimed.push(unclaimed("Except on Windows."));
    loose.judge();
    assert_eq!(cases(&loose), ["good:", "gate:failure"]);
    // A later version may fail the gate for a reason that this one cannot read.
    loose.unclaimed.clear();
    assert_eq!(cases(&loose), ["good:", "gate:failure"]);
}

#[test]
fn junit_has_what_gitlab_and_jenkins_read() {
    let mut run = mixed();
    run.unclaimed.push(unclaimed("Except on Windows."));
    let xml = render(&run, Format::Junit);
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let first = |tag| xml.descendants().find(|it| it.has_tag_name(tag)).unwrap();
    assert!(first("testsuite").has_attribute("time"));
    assert_eq!(first("testsuite").attribute("skipped"), Some("2"));
    let output = first("system-err");
    assert!(output.text().unwrap().contains("Except on Windows."));
    let case = ["name", "classname", "file"].map(|it| output.parent().unwrap().attribute(it));
    assert_eq!(case, ["broken", "README_md", "README.md"].map(Some));
}

#[test]
fn sarif_has_what_code_scanning_requires() {
    let text = "\u{feff}# T\r\n\r\n😀 It does\r\na. So.";
    let mut run = receipt([claim("a", Status::Fail)]);
    run.claims[0].spans = vec![(text.find("It").unwrap()..text.find(" So").unwrap()).into()];
    run.documents = vec![from_value(json!({"name": "README.md", "text": text})).unwrap()];
    let log = &parsed(&run, Format::Sarif)["runs"][0];
    assert_eq!(
        log["results"][0]["locations"][0]["physicalLocation"]["region"],
        json!({"startLine": 3, "startColumn": 4, "endLine": 4, "endColumn": 3})
    );
    for required in ["shortDescription", "fullDescription", "help"] {
        assert!(log["tool"]["driver"]["rules"][0][required]["text"].is_string());
    }

    run.unclaimed = vec![unclaimed("a"); 25_000];
    let log = &sarif::log(&run)["runs"][0];
    assert_eq!(log["results"].as_array().unwrap().len(), 25_000);
    assert!(log["invocations"].to_string().contains("has 1 more"));
}

#[test]
fn a_run_that_read_nothing_still_makes_a_valid_statement() {
    let mut run = receipt([claim("a", Status::NotRun)]);
    (run.source, run.inputs) = Default::default();
    let statement = parsed(&run, Format::InToto);
    assert_eq!(statement["subject"][0]["name"], "receipt.json");
    assert!(!statement.to_string().contains(r#""sha256":"""#));
}

#[test]
fn a_green_says_what_it_let_through() {
    let (mut old, mut new) = (mixed(), mixed());
    let lost = json!({"id": "good", "doc": "", "line": 1, "text": "", "reason": ""});
    new.downgrades.push(from_value(lost).unwrap());
    new.policy.allow.push(Allow::Downgrade);
    old.complete = false;
    assert!(render(&new, Format::Markdown).contains("allowed 1 downgrade."));
    let comment = comment::render(&diff::diff(&old, &new), &old, &new);
    assert!(comment.contains("allowed 1 downgrade.") && comment.contains("partial run"));
}

#[test]
fn errors_point_at_a_file_from_the_repositorys_root() {
    let mut run = receipt([claim("a", Status::Fail), claim("b", Status::Stale)]);
    run.source.as_mut().unwrap().prefix = "tools/cli/".into();
    run.claims[0].doc = "../read me,1.md".into();
    run.claims[1].doc = "help".into();
    let help = json!({"name": "help", "command": "cli --help", "text": ""});
    run.documents.push(from_value(help).unwrap());

    let commands = render(&run, Format::Github);
    assert!(commands.contains("::error file=tools/read me%2C1.md,line=3,"));
    assert!(commands.contains("::error file=tools/cli/claims/readme.yaml,line=7,"));
    let results = &parsed(&run, Format::Sarif)["runs"][0]["results"];
    let place = &results[0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "tools/read%20me%2C1.md");
    assert_eq!(place["region"]["startLine"], 3);
}

#[test]
fn a_statement_lists_no_gap_as_passed_and_no_dirty_commit() {
    let mut run = mixed();
    let statement = parsed(&run, Format::InToto);
    assert_eq!(
        statement["predicate"]["passedTests"],
        json!(["good", "bare"])
    );
    assert_eq!(
        statement["predicate"]["warnedTests"],
        json!(["unseen", "admitted"])
    );
    assert_eq!(statement["predicate"]["failedTests"], json!(["broken"]));
    assert!(statement["subject"].to_string().contains("gitCommit"));
    run.source.as_mut().unwrap().dirty = true;
    assert!(!render(&run, Format::InToto).contains("gitCommit"));
}

#[test]
fn only_a_run_with_no_gap_is_green() {
    for (status, result, colour) in [
        (Status::Pass, "PASSED", "#1a7f37"),
        (Status::NotInspected, "WARNED", "#9a6700"),
        (Status::Vacuous, "FAILED", "#cf222e"),
    ] {
        let run = receipt([claim("a", status)]);
        assert_eq!(parsed(&run, Format::InToto)["predicate"]["result"], result);
        assert!(render(&run, Format::Badge).contains(colour));
    }
    let mut partial = receipt([claim("a", Status::Pass)]);
    partial.complete = false;
    assert!(render(&partial, Format::Html).contains(r#""verdict" data-status="not-run""#));
}
