//! Works out which runs the selected claims need, each of them once.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::Options;
use super::controls::{ClaimControl, Wanted, other_values};
use super::junit::TestResults;
use crate::canary::Canary;
use crate::claim::{self, Backing, Case, Claim, Example, Found, Known, State, Target};
use crate::doc::{self, CodeBlock};
use crate::project::{Bound, Project};
use crate::receipt::{Gap, Receipt, RunRecord};
use crate::step::{Session, Snippet, Step, Variables};
use crate::yaml::Place;

#[derive(Default)]
pub struct Plan<'a> {
    pub jobs: Vec<Job>,
    pub claims: Vec<Pending<'a>>,
    numbers: HashMap<(*const Canary, Variables), usize>,
}

/// One canary with one set of values.
#[derive(Debug)]
pub struct Job {
    pub canary: Arc<Canary>,
    pub values: Variables,
    /// For each of `values`, what a control may put in its place.
    pub others: BTreeMap<String, IndexSet<String>>,
    /// What its claims add to the canary's own controls.
    pub controls: BTreeSet<ClaimControl>,
}

/// A claim that waits for its runs.
pub struct Pending<'a> {
    /// Its place in the receipt.
    pub position: usize,
    pub known: Option<&'a Known>,
    /// Each job's number, and the controls that this claim asks of it.
    pub jobs: IndexMap<usize, Wanted>,
    /// Results that came from elsewhere.
    pub tests: Vec<RunRecord>,
}

impl<'a> Plan<'a> {
    pub fn new(
        project: &Project,
        bound: &'a Bound,
        receipt: &Receipt,
        tests: &TestResults,
        options: &Options,
    ) -> Self {
        let documents: HashMap<_, _> = bound.documents.iter().map(|it| (&it.name, it)).collect();
        let mut plan = Self::default();
        for (position, placed) in bound.binding.claims.iter().enumerate() {
            let claim = &placed.claim;
            if receipt.claims[position].gap == Some(Gap::LeftOut) {
                continue;
            }
            let mut pending = Pending {
                position,
                known: claim.known.as_ref(),
                jobs: IndexMap::new(),
                tests: Vec::new(),
            };
            let block = |case: &Case| Some(&documents[&claim.doc].code[case.code_block?]);
            match (&claim.backing, &placed.state) {
                (Backing::Canaries(names), State::Found(found)) => {
                    let cases = values(claim, found, block);
                    let wanted =
                        |values: &_| Wanted::of(claim, found, values, project.config.rules);
                    for name in names {
                        plan.add(
                            &project.library.canaries[name],
                            &cases,
                            wanted,
                            &mut pending,
                        );
                    }
                }
                (Backing::Example(keys), State::Found(found)) => {
                    for block in found.cases.iter().filter_map(block) {
                        let canary = Arc::new(example(project, claim, keys, block, options));
                        plan.add(
                            &canary,
                            &[Variables::new()],
                            |_| Wanted::default(),
                            &mut pending,
                        );
                    }
                }
                (Backing::Tests(names), State::Found(_)) => {
                    pending.tests = names
                        .iter()
                        .flat_map(|it| tests.named(it))
                        .cloned()
                        .collect();
                }
                _ => {}
            }
            plan.claims.push(pending);
        }
        plan
    }

    fn add(
        &mut self,
        canary: &Arc<Canary>,
        cases: &[Variables],
        wanted: impl Fn(&Variables) -> Wanted,
        pending: &mut Pending,
    ) {
        let stated: HashSet<_> = cases.iter().collect();
        for values in cases {
            let key = (Arc::as_ptr(canary), values.clone());
            let number = *self.numbers.entry(key).or_insert(self.jobs.len());
            if number == self.jobs.len() {
                self.jobs.push(Job {
                    canary: canary.clone(),
                    values: values.clone(),
                    others: BTreeMap::new(),
                    controls: BTreeSet::new(),
                });
            }
            let wanted = wanted(values);
            self.jobs[number].controls.extend(wanted.controls.clone());
            pending.jobs.insert(number, wanted);
            for (name, value) in values {
                // What the document states elsewhere is no sabotage.
                let is_unstated = |other: &String| {
                    let mut changed = values.clone();
                    changed.insert(name.clone(), other.clone());
                    !stated.contains(&changed)
                };
                let column = cases.iter().map(|case| case[name].as_str());
                let others = self.jobs[number].others.entry(name.clone()).or_default();
                others.extend(other_values(value, column, is_unstated));
            }
        }
    }
}

fn values<'a>(
    claim: &Claim,
    found: &Found,
    block: impl Fn(&Case) -> Option<&'a CodeBlock>,
) -> Vec<Variables> {
    let of_case = |case: &Case| {
        let mut values: Variables = case.values.clone().into_iter().collect();
        if let (Target::Block(_), Some(block)) = (&claim.target, block(case)) {
            values.insert(claim::variable("block"), block.body.clone());
        }
        values
    };
    found.cases.iter().map(of_case).collect()
}

/// The canary of an `example` claim, with one of its blocks as the first step.
fn example(
    project: &Project,
    claim: &Claim,
    keys: &Example,
    block: &CodeBlock,
    options: &Options,
) -> Canary {
    let (canary, exit) = (&project.examples[&claim.id], keys.exit.clone());
    let place = Place {
        file: claim.doc.as_str().into(),
        line: block.body_line,
    };
    let Some(runner) = block.runner.clone() else {
        return canary.starting_with(Step::session(Session {
            commands: doc::console_under(&block.body, project.config.rules),
            exit,
            place,
            corrections: options.corrections.clone(),
        }));
    };
    let mut canary = canary.starting_with(Step::snippet(Snippet {
        language: block.language().to_lowercase(),
        body: block.body.clone(),
        runner,
        exit,
        place,
    }));
    // Code that uses a library starts none of the project's programs.
    canary.subjects.get_or_insert_default();
    canary
}
