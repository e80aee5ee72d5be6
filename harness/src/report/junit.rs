//! JUnit XML: a suite for each document and a test case for each claim.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use regex::Regex;

use super::finding::Finding;
use super::inert::{defused, line};
use super::overview;
use crate::receipt::{ClaimRecord, Failure, Receipt, Status};

pub fn render(receipt: &Receipt) -> String {
    let mut report = Report::new("docanary");
    report.set_time(Duration::from_millis(receipt.duration_ms));
    let mut untold = beyond_claims(receipt);
    let suites = overview::by_document(receipt)
        .into_iter()
        .flat_map(|(doc, claims)| {
            let (derived, written): (Vec<&ClaimRecord>, _) =
                claims.into_iter().partition(|it| it.derived);
            [
                (doc.to_owned(), written),
                (format!("{doc} (derived)"), derived),
            ]
        });
    for (doc, claims) in suites {
        let mut cases: Vec<_> = claims.iter().map(|claim| case(receipt, claim)).collect();
        // Readers show the output of a case, and not that of a suite.
        if let Some(failed) = claims.iter().position(|claim| receipt.fails_gate(claim)) {
            cases[failed].system_err = untold.take().map(Into::into);
        }
        report.add_test_suites((!cases.is_empty()).then(|| suite(&doc, cases)));
    }
    if report.failures == 0 && !receipt.ok {
        let gate = gate(receipt, untold.unwrap_or_default());
        report.add_test_suite(suite("docanary", vec![gate]));
    }
    let xml = report.to_string().expect("writing to memory cannot fail");
    // GitLab and Jenkins would attach the file that such a tag names.
    let xml = xml.replace("[[ATTACHMENT|", "[ [ATTACHMENT|");
    defused(&without_spelled_escapes(&xml)).into_owned()
}

fn suite(name: &str, cases: Vec<TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(line(name));
    suite.set_time(cases.iter().filter_map(|case| case.time).sum());
    suite.add_test_cases(cases);
    let skipped = suite.disabled.to_string();
    suite.extra.insert("skipped".into(), skipped.into());
    suite
}

/// A script or a quoted value may spell out a terminal's escape sequence. In a viewer that shows
/// only this text it would read as debris, so each becomes one sign.
fn without_spelled_escapes(xml: &str) -> String {
    let spelled = Regex::new(r"\\(033|e|x1[bB]|u\{1b\})\[[0-9;?]*[A-Za-z]");
    let spelled = spelled.expect("the pattern is valid");
    spelled.replace_all(xml, "␛").into_owned()
}

fn case(receipt: &Receipt, claim: &ClaimRecord) -> TestCase {
    let finding = Finding::of_claim(receipt, claim);
    let mut status = match claim.status {
        _ if receipt.fails_gate(claim) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Pass => TestCaseStatus::success(),
        _ => TestCaseStatus::skipped(),
    };
    let message = format!("{}: {}", finding.code, finding.message);
    status
        .set_message(&message)
        .set_description(finding.to_string());
    if receipt.fails_gate(claim) {
        status.set_type(finding.code.label());
    }
    let mut case = TestCase::new(line(&claim.id), status);
    let time = claim
        .runs
        .iter()
        .map(|run| Duration::from_millis(run.duration_ms));
    // Jenkins takes what comes before the last dot for a package, so each class would be `md`.
    case.set_classname(line(&claim.doc).replace('.', "_"))
        .set_time(time.sum());
    let (file, _) = finding.anchor(receipt);
    case.extra.insert("file".into(), line(&file).into());
    if claim.uncontrolled.is_some() {
        case.set_system_out(message);
    }
    case
}

/// What fails the gate and is no claim.
fn beyond_claims(receipt: &Receipt) -> Option<String> {
    let failures = receipt.failures().into_iter();
    let others = failures.filter(|failure| !matches!(failure, Failure::Claim(_)));
    let told = others.map(|failure| {
        let finding = Finding::of(receipt, failure);
        let (file, at) = finding.anchor(receipt);
        format!("{}:{at}: {}: {finding}\n\n", line(&file), finding.code)
    });
    Some(told.collect::<String>()).filter(|told| !told.is_empty())
}

/// A case for a file that would otherwise be green.
fn gate(receipt: &Receipt, told: String) -> TestCase {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_message(overview::verdict(receipt))
        .set_description(told);
    let mut case = TestCase::new("gate", status);
    case.set_classname("docanary");
    case
}
