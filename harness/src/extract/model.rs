//! Adds up the weights that `examples/train` learnt for a unit's features.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Extractor, Features};

const TABLE_1: &str = include_str!("weights-1.tsv");
const TABLE_2: &str = include_str!("weights-2.tsv");

/// Each feature's line in its table, and its weight.
type Weights = HashMap<&'static str, (usize, i32)>;

static WEIGHTS_1: LazyLock<Weights> = LazyLock::new(|| read(TABLE_1));
static WEIGHTS_2: LazyLock<Weights> = LazyLock::new(|| read(TABLE_2));

fn read(table: &'static str) -> Weights {
    let entry = |(index, line): (usize, &'static str)| {
        let (weight, name) = line.split_once('\t')?;
        Some((name, (index, weight.parse().ok()?)))
    };
    table.lines().enumerate().filter_map(entry).collect()
}

pub fn is_promise(features: &Features, extractor: Extractor) -> bool {
    let weights: &Weights = match extractor {
        Extractor::V1 => &WEIGHTS_1,
        Extractor::V2 => &WEIGHTS_2,
    };
    let names = features.wording.iter().chain(features.setting.iter());
    let mut known: Vec<_> = names.filter_map(|name| weights.get(name)).collect();
    known.sort_unstable_by_key(|(line, _)| *line);
    known.dedup();
    known.iter().map(|(_, weight)| weight).sum::<i32>() > 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digest::sha256;

    /// Projects pin a version so that an upgrade cannot turn them red.
    #[test]
    fn a_version_keeps_its_weights() {
        let pinned = [
            "b560d5394e6c795f51d4552ce4f3538b1a6e341623832c3927cf1d7b1440189a",
            "eacc90f6cff3d57cbbfb4367c5911d701d8463dfcb13263a12eadbc09bfcbec6",
        ];
        let digests = [TABLE_1, TABLE_2].map(sha256);
        assert_eq!(digests, pinned, "new weights need a new version");
    }
}
