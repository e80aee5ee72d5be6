//! SARIF 2.1.0: a result for each failure of the gate, and a notification for each gap.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::finding::{self, Finding};
use super::overview;
use crate::digest::sha256;
use crate::receipt::{Receipt, Status};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

pub fn log(receipt: &Receipt) -> Value {
    let findings = finding::all(receipt);
    let mut codes: Vec<_> = findings.iter().map(|finding| finding.code).collect();
    codes.sort_unstable();
    codes.dedup();
    let rules: Vec<_> = codes.into_iter().map(rule).collect();
    let results: Vec<_> = findings
        .iter()
        .map(|found| result(receipt, found))
        .collect();
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "docanary",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules,
            }},
            "invocations": [{
                "executionSuccessful": !receipt.interrupted,
                "toolExecutionNotifications": gaps(receipt),
            }],
            "results": results,
        }],
    })
}

fn rule(code: &str) -> Value {
    json!({
        "id": overview::slug(code),
        "shortDescription": {"text": overview::meaning(code)},
        "defaultConfiguration": {"level": "error"},
    })
}

fn result(receipt: &Receipt, finding: &Finding) -> Value {
    // Lines move, so an alert is known again by its claim or its text.
    let doc = finding.place.map_or("", |(doc, _)| doc);
    let identity = format!("{doc}\n{}", finding.id.unwrap_or(finding.text));
    json!({
        "ruleId": overview::slug(finding.code),
        "level": "error",
        "message": message(&format!("{}: {finding}", finding.code)),
        "locations": locations(receipt, finding),
        "partialFingerprints": {"docanary/v1": sha256(identity)},
    })
}

/// What holds the gate without being a controlled PASS. As results, these would become alerts.
fn gaps(receipt: &Receipt) -> Vec<Value> {
    let claims = receipt.claims.iter().filter(|c| !receipt.fails_gate(c));
    let gaps = claims.filter(|c| c.status != Status::Pass || c.uncontrolled.is_some());
    let notifications = gaps.map(|claim| {
        let finding = Finding::of_claim(receipt, claim);
        json!({
            "level": "note",
            "message": message(&format!("{}: {}", finding.code, finding.title())),
            "locations": locations(receipt, &finding),
        })
    });
    notifications.collect()
}

/// In SARIF's plain text, braces make a placeholder and `[text](target)` makes a link.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({"text": text.replace("](", "] (")})
}

fn locations(receipt: &Receipt, finding: &Finding) -> Value {
    let (file, line) = finding.anchor(receipt);
    json!([{"physicalLocation": {
        "artifactLocation": {"uri": utf8_percent_encode(&file, NOT_IN_A_PATH).to_string()},
        "region": {"startLine": line},
    }}])
}
