//! The library for canaries in Rust, used as its manual shows.

mod sample;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use docanary::testing::Sandbox;
use docanary::testing::predicates::str::contains;

const BASELINE: &str = "../fixtures/baseline.yaml";

#[track_caller]
fn panic_of<T>(test: impl FnOnce() -> T) -> String {
    let caught = catch_unwind(AssertUnwindSafe(test)).err();
    *caught.expect("it did not panic").downcast().unwrap()
}

#[test]
fn the_manuals_sample_is_the_one_that_runs() {
    let manual = std::fs::read_to_string("../docs/library.md").unwrap();
    assert!(manual.contains(include_str!("library/sample.rs")));
}

#[test]
fn a_squash_leaves_one_commit() {
    let sandbox = Sandbox::builder().fixture(BASELINE).build();
    sandbox.run("git worktree add -qb task ../task").success();
    let wip = r#"echo $1 >f$1; git add .; git commit -qm "wip(agent): $1""#;
    for n in ["1", "2", "3"] {
        let step = sandbox.script(wip).args([n]).dir("../task");
        step.assert().success();
    }
    sandbox.run("git merge --squash task").success();
    let repo = sandbox.git(".");
    assert_eq!(repo.staged(), ["f1", "f2", "f3"]);
    sandbox.run("git commit -m one").stdout(contains("3 files"));

    let repo = sandbox.git(".");
    assert_eq!(repo.commits("main..task"), 3);
    assert_eq!(repo.subjects("main"), ["one", "baseline"]);
    assert_eq!(repo.tree("main"), repo.tree("task"));
    assert_eq!((repo.worktrees(), repo.dirty().len()), (2, 0));
    assert_eq!(
        (repo.branch().unwrap(), repo.remotes()),
        ("main".into(), vec![])
    );
    assert!(repo.holds("3\n") && !repo.holds("wip"));
    assert!(panic_of(|| repo.commits("typo")).contains("typo"));
}

#[test]
fn a_command_gets_its_subject_variables_and_input() {
    let tools = Sandbox::new();
    tools.write(
        "cat",
        "#!/bin/sh\nread -r c; echo $A $B $1 $c >&2; exit 4\n",
    );
    let builder = Sandbox::builder().subject(tools.path("cat"));
    let sandbox = builder.env("A", "1").env("B", "lost").build();
    let cat = sandbox.command("cat").env("B", "2").args(["3"]);
    cat.stdin("4\n").assert().code(4).stderr("1 2 3 4\n");
}

#[test]
fn a_fixtures_setup_and_variables_apply_and_its_failure_is_placed() {
    let files = Sandbox::new();
    let good = "env: {A: one}\nsetup:\n  - {run: echo two, save: B}\n  - run: echo $A >made\n";
    files.write("good.yaml", good);
    let sandbox = Sandbox::builder().fixture(files.path("good.yaml")).build();
    sandbox.run("echo $A $B").stdout("one two\n");
    assert_eq!(sandbox.read("made"), "one\n");

    files.write("bad.yaml", "setup:\n  - run: echo $((6 * 7)) >&2; exit 9\n");
    let said = panic_of(|| Sandbox::builder().fixture(files.path("bad.yaml")).build());
    assert!(
        said.contains("bad.yaml:2: ") && said.ends_with("42"),
        "{said}"
    );
}

#[test]
fn a_fixture_needs_its_programs_and_a_subject_is_one() {
    let files = Sandbox::new();
    files.write("f.yaml", "needs: [git, rare-tool]\n");
    files.write("bin/rare-tool", "#!/bin/sh\n");
    let builder = Sandbox::builder().fixture(files.path("f.yaml"));
    assert!(panic_of(|| builder.build()).contains("needs `rare-tool`"));
    let sandbox = builder.subject(files.path("bin/rare-tool")).build();
    sandbox.run("rare-tool").success();
}

#[test]
fn what_never_ran_to_its_end_is_no_failure_to_assert() {
    let sandbox = Sandbox::builder().timeout(Duration::from_millis(1)).build();
    assert!(panic_of(|| sandbox.run("sleep 600").failure()).contains("timed out"));
    let missing = || sandbox.command("no-such-program").assert().failure();
    assert!(panic_of(missing).contains("cannot find `no-such-program`"));
    assert!(panic_of(|| sandbox.git(".")).contains("no repository"));
    assert!(panic_of(|| Sandbox::builder().fixture("nope").build()).contains("nope"));
    assert!(panic_of(|| Sandbox::builder().subject("nope").build()).contains("nope"));
}

#[test]
fn a_folder_outlasts_its_test_only_on_request_and_failure() {
    for (keep, fail) in [(true, true), (true, false), (false, true)] {
        let mut builder = Sandbox::builder();
        if keep {
            builder = builder.keep_on_failure();
        }
        let sandbox = builder.build();
        let root = sandbox.root().to_owned();
        let _ = catch_unwind(AssertUnwindSafe(move || {
            let _owned = sandbox;
            assert!(!fail);
        }));
        assert_eq!(std::fs::remove_dir_all(root).is_ok(), keep && fail);
    }
}

#[test]
fn scripts_that_many_threads_write_can_all_be_executed() {
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                for _ in 0..5 {
                    let sandbox = Sandbox::new();
                    sandbox.write("tool", "#!/bin/sh\necho ran\n");
                    sandbox.command("./tool").assert().stdout("ran\n");
                }
            });
        }
    });
}
