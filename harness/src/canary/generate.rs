//! The cases of a `for-all` canary.

use std::collections::HashSet;

use indexmap::IndexMap;
use proptest::prelude::{BoxedStrategy, Strategy, any};
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use proptest::{collection, prop_oneof};
use sha2::{Digest, Sha256};

use crate::step::Variables;

/// How many cases are drawn for each one that runs. Drawing costs nothing beside a run.
const DRAWS_PER_CASE: usize = 40;

/// Names that programs have taken for options, patterns, several words or several lines.
const AWKWARD_NAMES: [&str; 12] = [
    "a b", "-n", "a\nb", "é", "e\u{301}", "f[1]", "*", "a'b\"c", "$(a)", "a\\b", ".a", ":a",
];
const NAME_PARTS: [&str; 12] = [
    "a", "B", "1", ".txt", " ", "-", "한", "?", "\t", "#", "%20", "🐤",
];
const AWKWARD_CONTENTS: [&str; 6] = [
    "",
    "a",
    "a\r\nb\n",
    "\u{feff}a\n",
    "\n\n",
    "\u{1b}[31m\u{7}",
];

#[derive(Clone, Debug)]
pub struct ForAll {
    pub generators: IndexMap<String, Generator>,
    pub cases: usize,
}

#[derive(Clone, Debug)]
pub enum Generator {
    /// From the first to the second, both included.
    Int(i64, i64),
    Choice(Vec<String>),
    FileName,
    FileContent,
}

/// A generated case that can be made simpler.
pub type Case = Box<dyn ValueTree<Value = Variables>>;

impl ForAll {
    pub const DEFAULT_CASES: usize = 16;
    pub const MOST_CASES: usize = 1000;

    /// Distinct cases, the same for the same seed. Those with a bound, a choice or an awkward
    /// value that no earlier case has come first.
    pub fn draw(&self, seed: u64) -> Vec<Case> {
        let seed = Sha256::digest(seed.to_le_bytes());
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
        let mut runner = TestRunner::new_with_rng(Config::default(), random);
        let strategy = self.strategy();
        let (mut edges, mut seen) = (HashSet::new(), HashSet::new());
        let (mut first, mut rest) = (Vec::new(), Vec::new());
        for _ in 0..DRAWS_PER_CASE * self.cases.max(Self::DEFAULT_CASES) {
            let case = strategy
                .new_tree(&mut runner)
                .expect("no generator rejects a value");
            let values = case.current();
            let new_edges = values
                .clone()
                .into_iter()
                .filter(|(name, value)| self.generators[name].is_edge(value))
                .filter(|edge| edges.insert(edge.clone()));
            match (new_edges.count(), seen.insert(values)) {
                (1.., _) => first.push(case),
                (0, true) => rest.push(case),
                (0, false) => {}
            }
        }
        first.into_iter().chain(rest).take(self.cases).collect()
    }

    fn strategy(&self) -> BoxedStrategy<Variables> {
        let names: Vec<_> = self.generators.keys().cloned().collect();
        let each: Vec<_> = self.generators.values().map(Generator::strategy).collect();
        each.prop_map(move |values| names.iter().cloned().zip(values).collect())
            .boxed()
    }
}

impl Generator {
    fn strategy(&self) -> BoxedStrategy<String> {
        match *self {
            Self::Int(least, most) => {
                // Overshooting favours the bounds, and unlike a union it still shrinks by halves.
                let (least, most) = (i128::from(least), i128::from(most));
                let beyond = (most - least) / 8;
                let number = move |n: i128| (least - beyond + n).clamp(least, most).to_string();
                (0..=most - least + 2 * beyond).prop_map(number).boxed()
            }
            Self::Choice(ref words) => select(words.clone()).boxed(),
            Self::FileName => prop_oneof![
                collection::vec(select(&NAME_PARTS[..]), 1..6).prop_map(|parts| parts.concat()),
                select(&AWKWARD_NAMES[..]).prop_map(str::to_owned),
            ]
            .boxed(),
            Self::FileContent => prop_oneof![
                // A variable cannot hold a NUL.
                collection::vec(any::<char>(), 0..200)
                    .prop_map(|text| text.into_iter().filter(|&c| c != '\0').collect()),
                select(&AWKWARD_CONTENTS[..]).prop_map(str::to_owned),
            ]
            .boxed(),
        }
    }

    fn is_edge(&self, value: &str) -> bool {
        match self {
            Self::Int(least, most) => value.parse().is_ok_and(|n| [*least, *most].contains(&n)),
            Self::Choice(_) => true,
            Self::FileName => AWKWARD_NAMES.contains(&value),
            Self::FileContent => AWKWARD_CONTENTS.contains(&value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(generator: Generator, seed: u64) -> Vec<String> {
        let for_all = ForAll {
            generators: [("V".to_owned(), generator)].into(),
            cases: ForAll::DEFAULT_CASES,
        };
        let cases = for_all.draw(seed).into_iter();
        cases.map(|case| case.current()["V"].clone()).collect()
    }

    #[test]
    fn a_small_range_is_run_whole_and_once() {
        let mut values = drawn(Generator::Int(1, 8), 1);
        values.sort();
        assert_eq!(values.concat(), "12345678");
    }

    #[test]
    fn bounds_and_awkward_names_are_always_among_the_cases() {
        for seed in 0..20 {
            let numbers = drawn(Generator::Int(i64::MIN, i64::MAX), seed);
            assert!(numbers.contains(&i64::MIN.to_string()), "{numbers:?}");
            assert!(numbers.contains(&i64::MAX.to_string()), "{numbers:?}");
            let names = drawn(Generator::FileName, seed);
            assert!(AWKWARD_NAMES.iter().all(|it| names.contains(&(*it).into())));
        }
    }

    #[test]
    fn the_seed_decides_the_cases() {
        let contents = |seed| drawn(Generator::FileContent, seed);
        assert_eq!(contents(7), contents(7));
        assert_ne!(contents(7), contents(8));
    }
}
