//! SARIF 2.1.0: a result for each failure of the gate, and a notification for each gap.

use std::collections::{BTreeSet, HashMap};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::code::Code;
use super::finding::{self, Finding};
use crate::digest::sha256;
use crate::receipt::{Receipt, Span};
use crate::text::{BOM, Lines};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');
/// GitHub refuses a run with more results.
const RESULTS: usize = 25_000;
/// Columns are not counted in a longer line, as of minified JSON.
const LONGEST_LINE: usize = 4000;

pub fn log(receipt: &Receipt) -> Value {
    let findings = finding::all(receipt);
    let (findings, cut) = findings.split_at(findings.len().min(RESULTS));
    let codes = BTreeSet::from_iter(findings.iter().map(|finding| finding.code));
    let mut places = Places {
        receipt,
        lines: HashMap::new(),
    };
    let mut notifications = gaps(&mut places);
    notifications.extend((!cut.is_empty()).then(|| {
        let told = format!("Cut to fit. The receipt has {} more.", cut.len());
        json!({"level": "warning", "message": message(&told)})
    }));
    let mut seen = HashMap::new();
    let results = findings.iter().map(|it| result(it, &mut places, &mut seen));
    let results = Vec::from_iter(results);
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "docanary",
                "version": receipt.tools.get("docanary").map_or("unknown", String::as_str),
                "rules": Vec::from_iter(codes.into_iter().map(rule)),
            }},
            "invocations": [{
                "executionSuccessful": !receipt.interrupted,
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "utf16CodeUnits",
            "results": results,
        }],
    })
}

/// With each description that GitHub requires.
fn rule(code: Code) -> Value {
    json!({
        "id": code.slug(),
        "shortDescription": {"text": code.meaning()},
        "fullDescription": {"text": format!("{code}: {}", code.meaning())},
        "help": {"text": format!("To clear it, {}.", code.remedy())},
        "defaultConfiguration": {"level": "error"},
    })
}

/// `seen` counts the results of each identity so far, which tells equal ones apart.
fn result<'a>(
    finding: &Finding<'a>,
    places: &mut Places<'a>,
    seen: &mut HashMap<String, usize>,
) -> Value {
    // Lines move, so an alert is known again by its claim or its text.
    let doc = finding.place.map_or("", |(doc, _)| doc);
    let identity = sha256(format!("{doc}\n{}", finding.id.unwrap_or(finding.text)));
    let nth = seen.entry(identity.clone()).or_default();
    *nth += 1;
    json!({
        "ruleId": finding.code.slug(),
        "level": "error",
        "message": message(&format!("{}: {finding}", finding.code)),
        "locations": places.locations(finding),
        "partialFingerprints": {
            "docanary/v1": identity,
            // GitHub reads this fingerprint and no other.
            "primaryLocationLineHash": format!("{identity:.16}:{nth}"),
        },
    })
}

/// What holds the gate without being a controlled PASS. As results, these would become alerts.
fn gaps(places: &mut Places) -> Vec<Value> {
    let receipt = places.receipt;
    let claims = receipt.claims.iter().filter(|c| !receipt.fails_gate(c));
    let gaps = claims.filter(|claim| Code::of(claim) != Code::PASS);
    let notifications = gaps.map(|claim| {
        let finding = Finding::of_claim(receipt, claim);
        json!({
            "level": "note",
            "message": message(&format!("{}: {}", finding.code, finding.title())),
            "locations": places.locations(&finding),
        })
    });
    notifications.collect()
}

/// In SARIF's plain text, braces make a placeholder and `[text](target)` makes a link.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({"text": text.replace("](", "] (")})
}

/// Places findings in their files.
struct Places<'a> {
    receipt: &'a Receipt,
    lines: HashMap<&'a str, Lines>,
}

impl<'a> Places<'a> {
    fn locations(&mut self, finding: &Finding<'a>) -> Value {
        let (file, line) = finding.anchor(self.receipt);
        let region = self.exactly(finding).filter(|it| it["startLine"] == line);
        json!([{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(&file, NOT_IN_A_PATH).to_string()},
            "region": region.unwrap_or(json!({"startLine": line})),
        }}])
    }

    /// The region of the very words, where they are in a file.
    fn exactly(&mut self, finding: &Finding<'a>) -> Option<Value> {
        let ((doc, _), Span { start, end }) = finding.place.zip(finding.span)?;
        let document = self.receipt.document(doc)?;
        let text = document.command.is_none().then_some(&document.text)?;
        let end = start + text.get(start..end)?.trim_end().len();
        let lines = self.lines.entry(doc).or_insert_with(|| Lines::of(text));
        let column = |at: usize| {
            let newline = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..at]);
            let before = text[newline.map_or(0, |it| it + 1)..at].trim_start_matches(BOM);
            (before.len() <= LONGEST_LINE).then(|| 1 + before.encode_utf16().count())
        };
        Some(json!({
            "startLine": lines.at(start),
            "startColumn": column(start)?,
            "endLine": lines.at(end),
            "endColumn": column(end)?,
        }))
    }
}
