//! What each format makes of a receipt.

use clap::ValueEnum;
use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Value, from_value, json};

use super::{Format, Target, comment, gfm, render, status_block};
use crate::receipt::samples::{claim, receipt, unclaimed};
use crate::receipt::{Receipt, Status, diff};

const HOSTILE: &str = "\x1b[31mx\x1b[m\x1b[2J\x07\0\u{fffe} ]]> <img src=x onerror=1> | ```\n::warning::a\r##[error]b %0A";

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
    }
    assert_eq!(cases(&hostile()), ["broken:failure", "unseen:skipped"]);
    assert!(!render(&hostile(), Format::Html).contains("<img"));
    let commands = render(&hostile(), Format::Github);
    let names: Vec<_> = commands.lines().map(|it| it.split(' ').next()).collect();
    assert_eq!(names, [Some("::error"), Some("::notice")]);
    assert!(commands.contains("%250A") && !commands.contains("##["));
}

#[test]
fn markdown_keeps_text_as_text() {
    let said = r"*a* _b_ `c` [d](e) <b> &amp; | ~~f~~ \ $x$ @all #1 www.a.org http://a.org";
    let table = format!("| a |\n|---|\n| {} |\n", gfm::text(said));
    let texts = Parser::new_ext(&table, Options::all()).filter_map(|event| match event {
        Event::Text(text) => Some(text.to_string()),
        _ => None,
    });
    assert_eq!(texts.skip(1).collect::<String>(), said);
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
    let comment = comment::render(&diff::diff(&none, &many), &many);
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
}

#[test]
fn a_status_block_changes_nothing_around_it() {
    let run = receipt([claim("a", Status::Pass)]);
    let update = |page: &str| status_block::updated("README.md", page, &run);
    let markers = "<!-- docanary:begin -->\n<!-- docanary:end -->\n";
    let shown = format!("```\n{markers}```\n\n");
    let page = format!("\u{feff}{shown}<!--docanary:begin--> \nold\n<!-- docanary:end -->\n끝");
    let fresh = page.replace("old", "```text\n1 claim. The gate holds.\n  1 PASS\n```");
    for newline in ["\n", "\r\n"] {
        let [page, fresh] = [&page, &fresh].map(|text| text.replace('\n', newline));
        assert_eq!(update(&page).unwrap(), fresh);
        assert_eq!(update(&fresh).unwrap(), fresh);
    }
    let refusal = |page: &str| update(page).unwrap_err().to_string();
    assert!(refusal(&shown).contains("no line"));
    assert!(refusal(&markers.repeat(2)).starts_with("README.md:3: a second"));
    assert!(refusal("<!-- docanary:end -->\n<!-- docanary:begin -->\n").contains("comes before"));
}

#[test]
fn a_target_names_a_format_and_a_file() {
    let target: Target = "in-toto=a=b.json".parse().unwrap();
    assert_eq!(
        (target.format, target.path),
        (Format::InToto, "a=b.json".into())
    );
    assert!("html=".parse::<Target>().is_err());
    assert!(
        "pdf=a"
            .parse::<Target>()
            .unwrap_err()
            .contains("markdown, html")
    );
}
