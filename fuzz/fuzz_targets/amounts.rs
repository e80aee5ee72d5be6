//! Any text given as a duration, a size or a mode is read, or refused with its line.
#![no_main]

use std::sync::LazyLock;

use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let path = FOLDER.path().join("fixture.yaml");
    for key in ["age", "size", "mode"] {
        let fixture = serde_json::json!({"files": {"f": {key: text}}});
        std::fs::write(&path, fixture.to_string()).unwrap();
        if let Err(problem) = docanary::canary::fixture_at(&path) {
            assert!(problem.line.is_some(), "{problem}");
        }
    }
});
