//! A report's cases and suites, and what their counts give away that their marks do not.

use std::collections::HashSet;

use super::result::TestResult;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub class: String,
    pub result: TestResult,
    /// The number of the suite that holds it.
    pub suite: usize,
    pub took_no_time: bool,
    /// Whether its suite has listed the same class and name before.
    pub is_repeat: bool,
    /// Whether it is marked as skipped. node:test does not count the failure of such a todo.
    pub is_excused: bool,
}

/// A `<testsuite>`, or the `<testsuites>` around them, which has no name here.
#[derive(Default)]
pub struct Suite {
    pub name: String,
    /// Counts the file's suites in the order in which they open.
    pub number: usize,
    pub is_pytest: bool,
    /// What its `tests` attribute says.
    pub counted: Option<usize>,
    pub listed: usize,
    /// A hash of each case's class and name.
    pub seen: HashSet<u64>,
    pub has_failure: bool,
}

impl Case {
    /// Whether [`Self::settle`] may yet take its pass away.
    pub fn may_be_doubted(&self) -> bool {
        self.took_no_time || self.is_repeat
    }

    /// Takes back a pass that the whole of its suite shows to be something else.
    pub fn settle(&mut self, suite: &Suite) {
        let lists_more = suite.counted.is_some_and(|counted| suite.listed > counted);
        // pytest-rerunfailures writes each failed attempt as one more clean case. Jest, whose
        // class is the test's name, lets two tests have one title.
        if self.is_repeat && (suite.is_pytest || (lists_more && self.class != self.name)) {
            self.result.worsen(TestResult::Retried(String::new()));
        }
        // Jest writes a `test.todo` as a pass that took no time, and leaves it out of the count.
        if self.took_no_time && lists_more {
            let doubt =
                "may be a todo: it took no time, and its suite counts fewer tests than it lists";
            self.result.worsen(TestResult::Doubtful(doubt.to_owned()));
        }
    }
}

/// The counts in node:test's closing comments, and those of its elements.
#[derive(Default)]
pub struct NodeCounts {
    pub failed_tests: usize,
    pub describes: usize,
    pub failed_cases: usize,
    pub failed_suites: usize,
}

impl NodeCounts {
    pub fn read_comment(&mut self, text: &str) {
        match text
            .trim()
            .split_once(' ')
            .map(|(what, n)| (what, n.parse::<usize>()))
        {
            Some(("fail" | "cancelled", Ok(n))) => {
                self.failed_tests = self.failed_tests.saturating_add(n);
            }
            Some(("suites", Ok(n))) => self.describes = n,
            _ => {}
        }
    }

    /// A failed suite that is no `describe` is a test, and is counted as one.
    pub fn hides_failures(&self) -> bool {
        self.failed_tests > self.failed_cases + self.failed_suites.saturating_sub(self.describes)
    }
}
