//! Results of a project's own tests, taken from JUnit XML files.
//!
//! Files are read as a stream, and only the cases that a claim names are kept.

mod case;
mod files;
mod names;
mod read;
mod result;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

pub use self::files::{fixed_part, paths};

use self::case::Case;
use self::files::Report;
use self::names::NearNames;
use self::read::Item;
use self::result::TestResult;
use crate::error::{Problem, Result};
use crate::receipt::{Gap, RunRecord};

/// How many cases of one status are kept for a name. More would not change its verdict.
const MOST_CASES: usize = 100;

/// The results of the tests that claims name.
#[derive(Default)]
pub struct TestResults {
    by_name: HashMap<String, Vec<RunRecord>>,
    /// The SHA-256 of each file that was read.
    pub digests: BTreeMap<String, String>,
}

/// A case that answers to a wanted name, until the end of its suite and file settle its result.
struct Match<'a> {
    wanted: &'a str,
    case: Case,
    /// Whether the name is that of a suite around the case.
    by_suite: bool,
}

impl TestResults {
    /// Reads the files, folders and globs of `--junit`, looking for the tests named `wanted`.
    pub fn read(given: &[PathBuf], wanted: &[&str]) -> Result<Self> {
        let mut spellings = HashMap::<_, Vec<_>>::new();
        for &name in HashSet::<&&str>::from_iter(wanted) {
            for spelling in names::spellings(name) {
                spellings.entry(spelling).or_default().push(name);
            }
        }
        let mut results = Self::default();
        let reports = files::reports(given)?;
        for report in &reports {
            results.add(report, &spellings)?;
        }
        if let (Some(path), true) = (given.first(), results.digests.is_empty()) {
            let problem = Problem::new("it holds no JUnit file").in_file(path.display());
            return Err(problem.help("such a file's root element is <testsuites> or <testsuite>"));
        }
        results.explain_missing(wanted, &reports);
        Ok(results)
    }

    /// One run for each case of this name, or one that says why there is none.
    pub fn named(&self, name: &str) -> &[RunRecord] {
        &self.by_name[name]
    }

    fn add(&mut self, report: &Report, spellings: &HashMap<String, Vec<&str>>) -> Result<()> {
        let mut matches = Vec::<Match>::new();
        let mut kept = HashMap::<_, usize>::new();
        let summary = read::read(report, &mut |item| match item {
            Item::Case(case, suites) => {
                let mut seen = HashSet::new();
                for (name, by_suite) in names::of_case(&case, suites) {
                    let wanted = spellings.get(&name).into_iter().flatten();
                    for &wanted in wanted.filter(|wanted| seen.insert(**wanted)) {
                        let kind = (wanted, case.result.status(), case.may_be_doubted());
                        let count = kept.entry(kind).or_default();
                        *count += 1;
                        if *count <= MOST_CASES {
                            let case = case.clone();
                            matches.push(Match {
                                wanted,
                                case,
                                by_suite,
                            });
                        }
                    }
                }
            }
            Item::SuiteEnd(suite) => {
                let latest = matches.iter_mut().rev();
                for found in latest.take_while(|it| it.case.suite >= suite.number) {
                    if found.case.suite == suite.number {
                        found.case.settle(suite);
                    }
                }
                // The next suite may doubt its cases where this one did not.
                kept.retain(|(_, _, may_be_doubted), _| !may_be_doubted);
            }
        })?;
        let Some(summary) = summary else {
            return Ok(());
        };
        for Match {
            wanted,
            mut case,
            by_suite,
        } in matches
        {
            if by_suite && summary.hides_failures && case.result == TestResult::Passed {
                case.result = TestResult::Doubtful(
                    "may have failed after its subtests: the report counts a failure that it does not place"
                        .to_owned(),
                );
            }
            let run = case.result.record(wanted, &case.name, &report.name);
            self.by_name.entry(wanted.to_owned()).or_default().push(run);
        }
        self.digests.insert(report.name.clone(), summary.sha256);
        Ok(())
    }

    /// Gives each name that no case has a NOT RUN, with the nearest names that the files do have.
    fn explain_missing(&mut self, wanted: &[&str], reports: &[Report]) {
        let missing = wanted.iter().filter(|it| !self.by_name.contains_key(**it));
        let mut near: BTreeMap<_, _> = missing.map(|it| (*it, NearNames::of(it))).collect();
        // A pipe cannot be read again.
        for report in reports.iter().filter(|it| it.path.is_file()) {
            if near.is_empty() {
                break;
            }
            let _ = read::read(report, &mut |item| {
                if let Item::Case(case, suites) = item {
                    NearNames::offer_to_all(near.values_mut(), &case, suites);
                }
            });
        }
        let files = match Vec::from_iter(self.digests.keys().map(String::as_str)) {
            few if few.len() <= 3 => few.join(", "),
            many => format!("{} JUnit files", many.len()),
        };
        for (name, near) in near {
            let reason = match near.question() {
                _ if reports.is_empty() => format!("test `{name}` needs --junit FILE"),
                Some(question) => format!("no test is named `{name}` in {files}; {question}"),
                None => format!("no test is named `{name}` in {files}"),
            };
            let run = RunRecord::not_run(name, "", Gap::Unmet, reason);
            self.by_name.insert(name.to_owned(), vec![run]);
        }
    }
}
