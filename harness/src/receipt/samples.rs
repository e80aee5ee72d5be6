//! Receipts for tests. They are read from JSON, so that a new field needs no change here.

use serde_json::{from_value, json};

use super::{ClaimRecord, Gap, Receipt, Status, Unclaimed};

pub fn claim(id: &str, status: Status) -> ClaimRecord {
    let claim = json!({
        "id": id,
        "status": status,
        "doc": "README.md",
        "line": 3,
        "text": format!("It does {id}."),
        "reason": (status != Status::Pass).then(|| format!("why {id}")),
        "gap": (status == Status::NotRun).then_some(Gap::Unmet),
        "declared": {"file": "claims/readme.yaml", "line": 7},
    });
    from_value(claim).unwrap()
}

pub fn unclaimed(text: &str) -> Unclaimed {
    from_value(json!({"doc": "README.md", "line": 5, "text": text})).unwrap()
}

pub fn receipt(claims: impl IntoIterator<Item = ClaimRecord>) -> Receipt {
    let receipt = json!({
        "schema": 1,
        "ok": false,
        "complete": false,
        "tools": {"git": "2.47"},
        "source": {"commit": "c".repeat(40), "dirty": false},
        "boundaries": {"writes": true, "network": true, "processes": true},
        "repository": {"unchanged": true, "pushed": false, "hook_installed": false},
        "inputs": {"config": "a".repeat(64), "documents": {"README.md": "b".repeat(64)}},
        "claims": Vec::from_iter(claims),
    });
    let mut receipt: Receipt = from_value(receipt).unwrap();
    receipt.judge();
    receipt
}
