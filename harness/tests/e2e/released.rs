//! What users stored with the first release still opens whole, and means the same.
//!
//! `released/project` uses the keys of version 1, and `released/receipt.json` is what the `verify`
//! of commit b78e7de wrote for it. Neither may be edited to make a test pass.

use std::fs;
use std::path::Path;

use docanary::receipt::{Receipt, Status};
use serde_json::Value;

use crate::support::Project;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/released");

fn stored_receipt() -> Receipt {
    Receipt::read(&Path::new(STORED).join("receipt.json")).unwrap()
}

fn stored_json() -> Value {
    serde_json::from_str(include_str!("released/receipt.json")).unwrap()
}

fn stored_project() -> Project {
    let (project, from) = (Project::empty(), Path::new(STORED).join("project"));
    for entry in walkdir::WalkDir::new(&from).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&from).unwrap().to_str().unwrap();
            project.write(name, fs::read(entry.path()).unwrap());
        }
    }
    project.commit("as it was released");
    project
}

/// Asserts that `new` has every key and item of `old`, and that each value is `alike`.
fn assert_holds(new: &Value, old: &Value, at: &str, alike: fn(&Value, &Value) -> bool) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(key, old)| {
            let at = format!("{at}.{key}");
            let new = new.get(key).unwrap_or_else(|| panic!("{at} is gone"));
            assert_holds(new, old, &at, alike);
        }),
        Value::Array(items) => items.iter().enumerate().for_each(|(nth, old)| {
            assert_holds(&new[nth], old, &format!("{at}[{nth}]"), alike);
        }),
        _ => assert!(alike(new, old), "{at} was {old}, and is {new}"),
    }
}

#[test]
fn a_released_project_gets_the_same_verdicts_and_receipt_fields() {
    let verdicts = |receipt: &Receipt| -> Vec<(String, Status, usize)> {
        let claims = receipt.claims.iter();
        let claims = claims.map(|it| (it.id.clone(), it.status, it.line));
        let texts = receipt.unclaimed.iter();
        let texts = texts.map(|it| (it.text.clone(), Status::Unclaimed, it.line));
        claims.chain(texts).collect()
    };
    let project = stored_project();
    let today = project.verify(&["--seed", "1"], 1);
    assert_eq!(verdicts(&today), verdicts(&stored_receipt()));

    let today = serde_json::from_str(&project.read(".docanary/receipt.json")).unwrap();
    assert_holds(&today, &stored_json(), "", |new, old| {
        std::mem::discriminant(new) == std::mem::discriminant(old)
    });
}

#[test]
fn a_released_receipt_is_read_and_written_back_whole() {
    let again = serde_json::from_str(&stored_receipt().to_json()).unwrap();
    assert_holds(&again, &stored_json(), "", Value::eq);
}

#[test]
fn a_released_receipt_gives_every_report() {
    let receipt = format!("{STORED}/receipt.json");
    for (format, shown) in [
        ("markdown", "It encrypts copies."),
        ("html", "It encrypts copies."),
        ("junit", "It encrypts copies."),
        ("sarif", "It encrypts copies."),
        ("github", "It encrypts copies."),
        ("github-summary", "It encrypts copies."),
        ("in-toto", "FAILED"),
        ("badge", "13/21"),
    ] {
        Project::empty()
            .docanary(&["report", &receipt, "--format", format])
            .success()
            .stdout(predicates::str::contains(shown));
    }
}
