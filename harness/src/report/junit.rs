//! JUnit XML: a suite for each document and a test case for each claim.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use regex::Regex;

use super::finding::Finding;
use super::inert::line;
use super::overview;
use crate::receipt::{ClaimRecord, Failure, Receipt, Status};

pub fn render(receipt: &Receipt) -> String {
    let mut report = Report::new("docanary");
    report.set_time(Duration::from_millis(receipt.duration_ms));
    for (doc, claims) in overview::by_document(receipt) {
        if !claims.is_empty() {
            let mut suite = TestSuite::new(line(doc));
            suite.add_test_cases(claims.iter().map(|claim| case(receipt, claim)));
            report.add_test_suite(suite);
        }
    }
    report.add_test_suites(beyond_claims(receipt, report.failures));
    let xml = report.to_string().expect("writing to memory cannot fail");
    without_spelled_escapes(&xml)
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
        status.set_type(finding.code);
    }
    let mut case = TestCase::new(line(&claim.id), status);
    let time = claim
        .runs
        .iter()
        .map(|run| Duration::from_millis(run.duration_ms));
    case.set_classname(line(&claim.doc)).set_time(time.sum());
    if claim.uncontrolled.is_some() {
        case.set_system_out(message);
    }
    case
}

/// What fails the gate and is no claim. It becomes a case only where the file would else be green.
fn beyond_claims(receipt: &Receipt, failed_claims: usize) -> Option<TestSuite> {
    let failures = receipt.failures().into_iter();
    let others = failures.filter(|failure| !matches!(failure, Failure::Claim(_)));
    let told = others.map(|failure| {
        let finding = Finding::of(receipt, failure);
        let (file, at) = finding.anchor(receipt);
        format!("{}:{at}: {}: {finding}\n\n", line(&file), finding.code)
    });
    let told = Some(told.collect::<String>()).filter(|told| !told.is_empty())?;
    let mut suite = TestSuite::new("docanary");
    if failed_claims == 0 {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status
            .set_message(overview::verdict(receipt))
            .set_description(told);
        let mut case = TestCase::new("gate", status);
        case.set_classname("docanary");
        suite.add_test_case(case);
    } else {
        suite.set_system_err(told);
    }
    Some(suite)
}
