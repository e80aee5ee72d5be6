//! Results of a project's own tests, read from JUnit XML.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use roxmltree::{Document, Node};

use crate::error::{Context, Problem, Result};
use crate::receipt::{Gap, RunRecord, Status};

const UNCONTROLLED: &str = "it is one of the project's own tests, which docanary cannot rerun";

/// Every case, under each name that it answers to.
pub struct Cases {
    by_name: HashMap<String, Vec<RunRecord>>,
    files: Vec<String>,
}

impl Cases {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut cases = Self {
            by_name: HashMap::new(),
            files: Vec::new(),
        };
        for path in paths {
            let file = path.display().to_string();
            let bytes = fs::read(path).context(format!("cannot read {file}"))?;
            cases.add(&file, &encoding_rs::UTF_8.decode(&bytes).0)?;
        }
        Ok(cases)
    }

    fn add(&mut self, file: &str, xml: &str) -> Result<()> {
        let invalid = |cause: String, line: u32| {
            Problem::new(format!("not a JUnit file: {cause}")).at(file, line as usize)
        };
        let parsed = Document::parse(xml.trim_start())
            .map_err(|cause| invalid(cause.to_string(), cause.pos().row))?;
        let root = parsed.root_element().tag_name().name();
        if !matches!(root, "testsuites" | "testsuite") {
            return Err(invalid(format!("its root element is <{root}>"), 1));
        }
        let suites = parsed.descendants().filter(lists_more_than_it_counts);
        let miscounted: HashSet<_> = suites.map(|suite| suite.id()).collect();
        for case in parsed.descendants().filter(|n| n.has_tag_name("testcase")) {
            // Jest puts a space before the name of a test that is in no `describe`.
            let name = case.attribute("name").unwrap_or_default().trim();
            let mut names = vec![name.to_owned()];
            if let Some(class) = case.attribute("classname") {
                names.extend([".", "::"].map(|joint| format!("{class}{joint}{name}")));
            }
            let is_todo = case.attribute("time") == Some("0")
                && case
                    .parent()
                    .is_some_and(|it| miscounted.contains(&it.id()));
            for name in names {
                let run = outcome(case, &name, file, is_todo);
                self.by_name.entry(name).or_default().push(run);
            }
        }
        self.files.push(file.to_owned());
        Ok(())
    }

    /// One run for each case of this name, or one that says why there is none.
    pub fn named(&self, name: &str) -> Vec<RunRecord> {
        self.by_name.get(name).cloned().unwrap_or_else(|| {
            let reason = match self.files.join(", ") {
                none if none.is_empty() => format!("test `{name}` needs --junit FILE"),
                files => format!("no test is named `{name}` in {files}"),
            };
            vec![RunRecord::not_run(name, "", Gap::Unmet, reason)]
        })
    }
}

/// Jest writes a `test.todo` as a pass that took no time, and only leaves it out of the count.
fn lists_more_than_it_counts(suite: &Node) -> bool {
    let counted = suite.attribute("tests").and_then(|it| it.parse().ok());
    let mut listed = suite.children().filter(|it| it.has_tag_name("testcase"));
    counted.is_some_and(|counted| listed.nth(counted).is_some())
}

fn outcome(case: Node, name: &str, file: &str, is_todo: bool) -> RunRecord {
    let child = |tags: &[&str]| (case.children()).find(|it| tags.contains(&it.tag_name().name()));
    let says = |what: &str, element: Option<Node>| {
        let message = element.and_then(|it| it.attribute("message").or(it.text()));
        match message.and_then(|text| text.trim().lines().next()) {
            Some(message) => format!("test `{name}` {what}: {message}"),
            None => format!("test `{name}` {what}"),
        }
    };
    // GoogleTest and CTest may mark a case by an attribute alone.
    let marked = |words: &[&str]| {
        let values = ["status", "result"].map(|key| case.attribute(key).unwrap_or_default());
        (words.iter()).any(|word| values.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    let (failure, skip) = (child(&["failure", "error"]), child(&["skipped"]));
    let mut run = RunRecord::new(name, file, Status::Pass);
    if failure.is_some() || marked(&["fail", "failed", "failure", "error"]) {
        run.status = Status::Fail;
        run.reason = Some(says("failed", failure));
    } else if let flake @ Some(_) = child(&["flakyFailure", "flakyError"]) {
        // Of a canary's runs the worst wins, and so it does of a test's.
        run.status = Status::Fail;
        run.reason = Some(says("passed only on a retry", flake));
    } else if skip.is_some() || marked(&["notrun", "disabled", "skipped", "suppressed"]) {
        return RunRecord::not_run(name, file, Gap::Unmet, says("was skipped", skip));
    } else if is_todo {
        let doubt =
            "may be a todo: it took no time, and its suite counts fewer tests than it lists";
        return RunRecord::not_run(name, file, Gap::Unmet, says(doubt, None));
    } else {
        run.uncontrolled = Some(UNCONTROLLED.to_owned());
    }
    run
}

#[cfg(test)]
mod tests {
    use super::*;

    fn statuses(cases: &str, name: &str) -> Vec<Status> {
        let mut read = Cases::read(&[]).unwrap();
        let xml = format!("<testsuites><testsuite>{cases}</testsuite></testsuites>");
        read.add("junit.xml", &xml).unwrap();
        read.named(name).iter().map(|run| run.status).collect()
    }

    #[test]
    fn only_a_case_that_ran_and_passed_is_a_pass() {
        for (case, status) in [
            (r#"<testcase name="a"/>"#, Status::Pass),
            (r#"<testcase name="a"><failure/></testcase>"#, Status::Fail),
            (r#"<testcase name="a"><error/></testcase>"#, Status::Fail),
            (
                r#"<testcase name="a"><skipped/></testcase>"#,
                Status::NotRun,
            ),
            (r#"<testcase name="a" status="notrun"/>"#, Status::NotRun),
            (r#"<testcase name="a" status="fail"/>"#, Status::Fail),
            (r#"<testcase name="ab"/>"#, Status::NotRun),
            (r#"<testcase name=" a" time="0"/>"#, Status::Pass),
            (
                r#"<testcase name="a"><flakyFailure/></testcase>"#,
                Status::Fail,
            ),
        ] {
            assert_eq!(statuses(case, "a"), [status], "{case}");
        }
    }

    #[test]
    fn a_todo_of_jests_is_no_pass() {
        let suite = r#"<testsuite tests="1">
            <testcase name="done" time="0.004"/><testcase name="todo" time="0"/></testsuite>"#;
        assert_eq!(statuses(suite, "done"), [Status::Pass]);
        assert_eq!(statuses(suite, "todo"), [Status::NotRun]);
    }

    #[test]
    fn a_class_tells_namesakes_apart() {
        let cases = r#"<testcase classname="x" name="a"/>
            <testcase classname="y" name="a"><failure/></testcase>"#;
        assert_eq!(statuses(cases, "a"), [Status::Pass, Status::Fail]);
        assert_eq!(statuses(cases, "x.a"), [Status::Pass]);
        assert_eq!(statuses(cases, "y::a"), [Status::Fail]);
    }
}
