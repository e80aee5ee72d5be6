//! Scores the units of a document with the weights that `examples/train` learnt.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Unit;
use super::features::{Names, Reader};
use crate::doc::Document;

/// Training puts promises near 1000 and the rest near -1000. Real promises are less clear-cut than
/// those of the training text, so the line is drawn below the middle.
const THRESHOLD: i32 = -100;

static WEIGHTS: LazyLock<HashMap<&str, i32>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let (weight, name) = line.split_once('\t')?;
        Some((name, weight.parse().ok()?))
    };
    include_str!("weights.tsv")
        .lines()
        .filter_map(entry)
        .collect()
});

fn score(names: &Names) -> i32 {
    names
        .distinct()
        .iter()
        .filter_map(|name| WEIGHTS.get(name))
        .sum()
}

/// For each unit, whether it reads as a promise.
pub fn judge(document: &Document, units: &[Unit]) -> Vec<bool> {
    let reader = Reader::new(document);
    units
        .iter()
        .map(|unit| {
            let features = reader.features(unit);
            score(&features.wording) + score(&features.setting) > THRESHOLD
        })
        .collect()
}
