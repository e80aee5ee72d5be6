//! Learns the newest extractor's weights from `training/`: `cargo run --example train`.

mod svm;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use docanary::error::{Context, Result};

const TEXT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/training");
const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/extract/weights-2.tsv");

const COST: f64 = 0.04;
/// Each unit is shown again without its setting, so that wording alone can carry a verdict.
const COST_ALONE: f64 = 0.02;
/// Weights are stored as thousandths, since integers add up alike on every machine.
const SCALE: f64 = 1000.0;
/// Smaller weights are left out, which keeps the table quick to load.
const LEAST: i32 = 10;

fn main() -> Result<()> {
    std::fs::write(WEIGHTS, train()?).context(WEIGHTS)
}

/// The text of the table of weights.
fn train() -> Result<String> {
    let examples = text::examples(Path::new(TEXT))?;
    let names = examples.iter().map(|e| {
        [&e.features.wording, &e.features.setting].map(|names| BTreeSet::from_iter(names.iter()))
    });
    let names: Vec<_> = names.collect();
    let mut counts = BTreeMap::<&str, usize>::new();
    for name in names.iter().flatten().flatten() {
        *counts.entry(name).or_default() += 1;
    }
    counts.retain(|_, count| *count > 1);
    let known: Vec<_> = counts.into_keys().collect();
    let columns = |names: &BTreeSet<&str>| -> Vec<_> {
        names
            .iter()
            .filter_map(|name| known.binary_search(name).ok())
            .collect()
    };
    let mut rows = Vec::new();
    for (example, [wording, setting]) in examples.iter().zip(&names) {
        let alone = columns(wording);
        let placed = [alone.clone(), columns(setting)].concat();
        for (columns, cost) in [(placed, COST), (alone, COST_ALONE)] {
            rows.push(svm::Row {
                columns,
                positive: example.promise,
                cost,
            });
        }
    }
    let weights = svm::fit(&rows, known.len()).into_iter();
    let weights = weights
        .map(|weight| (weight * SCALE).round() as i32)
        .zip(known);
    let kept = weights.filter(|(weight, _)| weight.abs() >= LEAST);
    Ok(kept
        .map(|(weight, name)| format!("{weight}\t{name}\n"))
        .collect())
}

#[test]
fn the_shipped_weights_are_what_training_gives() {
    let shipped = std::fs::read_to_string(WEIGHTS).unwrap();
    let same = train().unwrap().lines().eq(shipped.lines());
    assert!(
        same,
        "the weights are out of date: run `cargo run --example train`"
    );
}
