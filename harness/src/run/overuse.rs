//! Warns when one run backs so many sentences that it can hardly be about them all.

use std::collections::{BTreeMap, BTreeSet};

use crate::claim::{Backing, State, Target};
use crate::error::Problem;
use crate::project::{Bound, Project};
use crate::step::Variables;

const MOST_SENTENCES: usize = 20;

/// One run of a canary, or one test.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Evidence<'a> {
    Canary(&'a str, Variables),
    Test(&'a str),
}

/// Counts over all claims, so that a shard or a list of ids gives the same warnings.
pub fn warnings(project: &Project, bound: &Bound) -> Vec<Problem> {
    let mut backed = BTreeMap::<_, usize>::new();
    for placed in &bound.binding.claims {
        let (claim, State::Found(found)) = (&placed.claim, &placed.state) else {
            continue;
        };
        let runs = BTreeSet::from_iter(match &claim.backing {
            // Each block reaches its canary as a value, and so has a run of its own.
            Backing::Canaries(_) if matches!(claim.target, Target::Block(_)) => continue,
            Backing::Canaries(names) => Vec::from_iter(found.cases.iter().flat_map(|case| {
                let values = Variables::from_iter(case.values.clone());
                names
                    .iter()
                    .map(move |it| Evidence::Canary(it, values.clone()))
            })),
            Backing::Tests(names) => names.iter().map(|it| Evidence::Test(it)).collect(),
            _ => continue,
        });
        let count = match claim.target {
            Target::Quote(_) => sentences_in(&found.text),
            _ => 1,
        };
        for run in runs {
            *backed.entry(run).or_default() += count;
        }
    }
    let overused = backed
        .into_iter()
        .filter(|(_, count)| *count > MOST_SENTENCES);
    let mut warnings = Vec::from_iter(overused.map(|(run, count)| {
        match run {
            Evidence::Canary(name, _) => {
                Problem::new(format!("one run of this canary backs {count} sentences"))
                    .in_file(&project.library.canaries[name].file)
                    .help("make sure that it checks each of them, and split it")
            }
            Evidence::Test(name) => {
                Problem::new(format!("the test `{name}` backs {count} sentences"))
                    .help("make sure that it checks each of them, and split it")
            }
        }
    }));
    warnings.dedup();
    warnings
}

/// How many sentences a claim quotes. A full stop, a space and a capital are taken to part two.
fn sentences_in(text: &str) -> usize {
    let later = text.split(". ").skip(1);
    let parted = later.filter(|rest| rest.starts_with(char::is_uppercase));
    1 + parted.count() + text.trim_end_matches('。').matches('。').count()
}
