//! The files under `samples/` were written by pytest 9.2 with pytest-rerunfailures 16.7,
//! cargo-nextest 0.9.143, vitest 4.1, jest 30.5 with jest-junit 17, and node 20.20. Their paths
//! and stack traces are cut short.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::receipt::Status::{self, Fail, NotRun, Pass};

fn runs(xml: impl AsRef<[u8]>, name: &str) -> Result<Vec<RunRecord>> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("j.xml");
    fs::write(&path, xml).unwrap();
    Ok(TestResults::read(&[path], &[name])?.named(name).to_vec())
}

fn worst(xml: impl AsRef<[u8]>, name: &str) -> RunRecord {
    let runs = runs(xml, name).unwrap();
    runs.into_iter().max_by_key(|run| run.status).unwrap()
}

fn expect(xml: &str, statuses: &[(&str, Status)]) {
    for (name, status) in statuses {
        let run = worst(xml, name);
        assert_eq!(run.status, *status, "{name}: {:?}", run.reason);
        assert!(!run.file.is_empty(), "{name} was not found");
    }
}

#[test]
fn pytest_ids_parameters_and_retries() {
    let statuses = [
        ("test_boils", Pass),
        ("tests/test_kettle.py::test_boils", Pass),
        ("tests/test_kettle.py::TestSmall::test_lid", Pass),
        (
            "tests/test_kettle.py::TestSmall::test_pours[a/b.py::c]",
            Pass,
        ),
        ("test_pours", Pass),
        ("test_lid[cold]", Pass),
        ("test_subtests", Pass),
        ("test_lid", Fail),
        ("tests/test_kettle.py::TestBig::test_lid", Fail),
        ("test_retried", Fail),
        ("test_teardown", Fail),
        ("test_subtests_fail", Fail),
        ("test_skipped", NotRun),
        ("test_expected_failure", NotRun),
    ];
    expect(include_str!("samples/pytest.xml"), &statuses);
}

#[test]
fn nextest_binaries_and_retries() {
    let statuses = [
        ("tests::boils", Pass),
        ("kettle tests::boils", Pass),
        ("kettle::spout::pours", Pass),
        ("tests::leaks", Fail),
        ("tests::retried", Fail),
    ];
    expect(include_str!("samples/nextest.xml"), &statuses);
}

#[test]
fn vitest_paths_and_todos() {
    let statuses = [
        ("steel > lid > shuts", Pass),
        ("js/kettle.test.mjs > steel > pours", Pass),
        ("glass > pours", Fail),
        ("planned", NotRun),
        ("clay > dries", NotRun),
    ];
    expect(include_str!("samples/vitest.xml"), &statuses);
}

#[test]
fn jest_titles_and_todos() {
    let statuses = [
        ("boils", Pass),
        ("steel › pours", Pass),
        ("glass pours", Fail),
        ("planned", NotRun),
        ("skipped", NotRun),
    ];
    expect(include_str!("samples/jest.xml"), &statuses);
}

#[test]
fn node_suites_and_a_parent_that_fails_unseen() {
    let xml = include_str!("samples/node.xml");
    let statuses = [
        ("steel > pours", Pass),
        ("lid > shuts", Pass),
        ("pours", Fail),
        ("glass", Fail),
        ("planned", NotRun),
        ("parent", NotRun),
    ];
    expect(xml, &statuses);
    let all_placed = xml.replace("<!-- fail 3 -->", "<!-- fail 2 -->");
    expect(&all_placed, &[("steel", Pass), ("steel > lid", Pass)]);
}

#[test]
fn only_what_is_known_to_be_a_pass_is_one() {
    for (rest, status) in [
        ("/>", Pass),
        (r#"status="run" result="completed" retries="0"/>"#, Pass),
        (
            "><system-out>&lt;failure/> \u{1b}[m &#0;</system-out></testcase>",
            Pass,
        ),
        ("><error/></testcase>", Fail),
        ("><rerunFailure/></testcase>", Fail),
        (r#"status="fail"/>"#, Fail),
        (r#"flaky="true"/>"#, Fail),
        (r#"status="notrun"/>"#, NotRun),
        (r#"status="pending"/>"#, NotRun),
        ("><risky/></testcase>", NotRun),
    ] {
        let xml = format!(r#"<testsuite><testcase name="a" {rest}</testsuite>"#);
        assert_eq!(worst(xml, "a").status, status, "{rest}");
    }
}

#[test]
fn a_failure_counts_after_any_number_of_passes() {
    let passes = (0..3 * MOST_CASES).map(|n| format!(r#"<testcase name="a[{n}]"/>"#));
    let passes = String::from_iter(passes);
    let failure = r#"<testcase name="a[x]"><failure>wet &amp; cold</failure></testcase>"#;
    let xml = format!("<testsuite>{passes}{failure}</testsuite>");
    assert_eq!(runs(&xml, "a").unwrap().len(), MOST_CASES + 1);
    assert_eq!(
        worst(&xml, "a").reason.unwrap(),
        "test `a[x]` failed: wet & cold"
    );
    let retried =
        format!(r#"<testsuite name="pytest">{passes}<testcase name="a[250]"/></testsuite>"#);
    assert_eq!(worst(retried, "a").status, Fail);
}

#[test]
fn a_file_is_read_as_it_was_saved() {
    let xml = r#"<testsuite><testcase name="café"/></testsuite>"#;
    let utf16 = format!("\u{feff}{xml}");
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    let latin1 = format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?>{xml}"#);
    let latin1 = Vec::from_iter(latin1.chars().map(|c| c as u8));
    let misdeclared =
        format!("\u{feff}\r\n<?xml version='1.0' encoding='utf-16'?><!DOCTYPE x>{xml}");
    for saved in [utf16, latin1, misdeclared.into_bytes()] {
        assert_eq!(worst(saved, "café").status, Pass);
    }
}

#[test]
fn a_file_that_is_not_whole_is_refused_at_its_line() {
    for (xml, cause, line) in [
        ("", "no element", 1),
        ("<testsuite>\n<testcase name='a'/>\n", "cut short", 3),
        (
            "<testsuite>\n<testcase name='a'>\n</testsuite>",
            "</testcase>",
            3,
        ),
        ("\n<coverage/>", "root element", 2),
        ("<!DOCTYPE x [<!ENTITY a 'b'>]><testsuite/>", "entities", 1),
    ] {
        let problem = runs(xml, "a").unwrap_err();
        assert!(problem.message.contains(cause), "{xml}: {problem}");
        assert_eq!(problem.line, Some(line), "{xml}");
    }
}

#[test]
fn a_name_that_is_offered_is_found() {
    for (xml, wanted, offered) in [
        (
            include_str!("samples/pytest.xml"),
            "other.py::test_boil",
            "tests.test_kettle::test_boils",
        ),
        (
            include_str!("samples/vitest.xml"),
            "shuts",
            "js/kettle.test.mjs > steel > lid > shuts",
        ),
        (
            include_str!("samples/node.xml"),
            "steel > shuts",
            "steel > lid > shuts",
        ),
        (
            include_str!("samples/nextest.xml"),
            "boils",
            "kettle::tests::boils",
        ),
    ] {
        let reason = worst(xml, wanted).reason.unwrap();
        assert!(
            reason.contains(&format!("did you mean `{offered}`")),
            "{reason}"
        );
        assert_eq!(worst(xml, offered).status, Pass);
    }
}

#[test]
fn a_folder_or_glob_gives_each_report_once_and_no_other_xml() {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir_all(at("deep/empty")).unwrap();
    fs::write(at("a.xml"), "<testsuite><testcase name='a'/></testsuite>").unwrap();
    fs::write(at("deep/b.xml"), "<testsuite/>").unwrap();
    fs::write(at("coverage.xml"), "<coverage/>").unwrap();
    let count = |given: &[&str]| {
        let given = Vec::from_iter(given.iter().map(|it| at(it)));
        TestResults::read(&given, &["a"]).map(|it| it.digests.len())
    };
    assert_eq!(count(&["", "a.xml"]), Ok(2));
    assert_eq!(count(&["*.xml"]), Ok(1));
    assert_eq!(count(&["**/b.*"]), Ok(1));
    for nothing in ["deep/empty", "*.json", "cov*.xml", "gone.xml"] {
        assert!(count(&[nothing]).is_err(), "{nothing}");
    }
}

#[test]
fn a_property_or_a_nested_case_can_take_a_pass_away() {
    let xml = r#"<testsuite>
        <testcase name="a"><properties><property name="retries" value="2"/></properties></testcase>
        <testcase name="b"><properties><property name="retries" value="0"/></properties></testcase>
        <testcase name="c"><testcase name="inner"><failure/></testcase></testcase>
    </testsuite>"#;
    expect(xml, &[("a", Fail), ("b", Pass), ("c", Fail)]);
}
