//! An in-toto Statement with the test-result predicate, ready to be signed.

use serde_json::{Map, Value, json};

use super::code::Code;
use super::overview;
use crate::digest::sha256;
use crate::project::CONFIG_FILE;
use crate::receipt::{Receipt, Status};

pub fn statement(receipt: &Receipt) -> Value {
    let (mut passed, mut warned, mut failed) = (Vec::new(), Vec::new(), Vec::new());
    for claim in &receipt.claims {
        let list = match claim.status {
            _ if receipt.fails_gate(claim) => &mut failed,
            Status::Pass | Status::NotRun if claim.derived => continue,
            Status::Pass => &mut passed,
            _ => &mut warned,
        };
        list.push(&claim.id);
    }
    let result = match (receipt.ok, warned.is_empty()) {
        (false, _) => "FAILED",
        (true, false) => "WARNED",
        (true, true) => "PASSED",
    };
    json!({
        "_type": "https://in-toto.io/Statement/v1",
        "subject": subjects(receipt),
        "predicateType": "https://in-toto.io/attestation/test-result/v0.1",
        "predicate": {
            "result": result,
            "configuration": configuration(receipt),
            "passedTests": passed,
            "warnedTests": warned,
            "failedTests": failed,
        },
    })
}

/// The programs and the documents. A commit is named only if it is what was tested, and a `command`
/// never, since no digest is known to cover all of its code.
fn subjects(receipt: &Receipt) -> Vec<Value> {
    let programs = receipt.subjects.iter().filter(|(_, it)| !it.is_command);
    let programs = programs.map(|(name, it)| (name, &it.sha256));
    let files = programs.chain(&receipt.inputs.documents);
    let clean = receipt.source.iter().filter(|source| !source.dirty);
    let commit = clean.filter_map(|source| source.commit.as_ref());
    let commit = commit.map(|commit| json!({"name": "source", "digest": {"gitCommit": commit}}));
    let files = files.map(|(name, sha256)| descriptor(name, sha256));
    let mut subjects: Vec<_> = files.chain(commit).collect();
    // A statement needs a subject, and a run that was interrupted at once has read none.
    if subjects.is_empty() {
        subjects.push(of_receipt(receipt));
    }
    subjects
}

/// The predicate has no field for reasons, so they annotate the receipt's own descriptor.
fn configuration(receipt: &Receipt) -> Vec<Value> {
    let qualified = (receipt.claims.iter()).filter(|claim| Code::of(claim) != Code::PASS);
    let reasons = qualified.map(|claim| {
        let said = json!({"status": Code::of(claim).label(), "reason": overview::reason(claim)});
        (claim.id.clone(), said)
    });
    let mut own = of_receipt(receipt);
    own["annotations"] = json!({"claims": Map::from_iter(reasons)});
    if let Some(derived) = overview::derived(receipt) {
        own["annotations"]["derived"] = derived.into();
    }

    let inputs = &receipt.inputs;
    let files = inputs
        .claims
        .iter()
        .chain(&inputs.canaries)
        .chain(&inputs.fixtures);
    let files = files.map(|(name, sha256)| descriptor(name, sha256));
    let config = (!inputs.config.is_empty()).then(|| descriptor(CONFIG_FILE, &inputs.config));
    [own].into_iter().chain(config).chain(files).collect()
}

fn of_receipt(receipt: &Receipt) -> Value {
    descriptor("receipt.json", &sha256(receipt.to_json()))
}

fn descriptor(name: &str, sha256: &str) -> Value {
    json!({"name": name, "digest": {"sha256": sha256}})
}
