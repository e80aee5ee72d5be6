//! Adds up the weights that `examples/train` learnt for a unit's features.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Features;

const TABLE: &str = include_str!("weights.tsv");

/// Each feature's line in the table, and its weight.
static WEIGHTS: LazyLock<HashMap<&str, (usize, i32)>> = LazyLock::new(|| {
    let entry = |(index, line): (usize, &'static str)| {
        let (weight, name) = line.split_once('\t')?;
        Some((name, (index, weight.parse().ok()?)))
    };
    TABLE.lines().enumerate().filter_map(entry).collect()
});

pub fn is_promise(features: &Features) -> bool {
    let names = features.wording.iter().chain(features.setting.iter());
    let mut known: Vec<_> = names.filter_map(|name| WEIGHTS.get(name)).collect();
    known.sort_unstable_by_key(|(line, _)| *line);
    known.dedup();
    known.iter().map(|(_, weight)| weight).sum::<i32>() > 0
}

#[cfg(test)]
mod tests {
    use crate::digest::sha256;

    /// Projects pin a version so that an upgrade cannot turn them red.
    #[test]
    fn a_version_keeps_its_weights() {
        let digest = sha256(super::TABLE);
        let released = "b560d5394e6c795f51d4552ce4f3538b1a6e341623832c3927cf1d7b1440189a";
        assert_eq!(
            (crate::extract::VERSION, &*digest),
            (1, released),
            "new weights need a new version"
        );
    }
}
