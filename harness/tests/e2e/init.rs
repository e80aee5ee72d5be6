//! Which documents `init` finds, and what it tells the user.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Project;

fn with_pages(names: &[&str]) -> Project {
    let project = Project::empty();
    for name in names {
        project.write(name, "It never deletes your notes.\n");
    }
    project
}

/// The documents that have a claim after `init` with these arguments.
fn guarded(project: &Project, args: &[&str]) -> Vec<String> {
    project.command().arg("init").args(args).assert().success();
    let claims = project.verify(&[], 0).claims.into_iter();
    let mut docs = Vec::from_iter(claims.map(|claim| claim.doc));
    docs.sort();
    docs
}

#[test]
fn finds_the_readme_and_policy_however_they_are_named() {
    let usual = [".github/SECURITY.md", "README.ja.md", "Readme.markdown"];
    let project = with_pages(&usual);
    project.write("node_modules/a/README.md", "It never sleeps.\n");
    assert_eq!(guarded(&project, &[]), usual);
}

#[test]
fn takes_the_manual_where_there_is_no_readme() {
    let project = with_pages(&["CHANGELOG.md", "docs/a.md", "docs/deep/b.md"]);
    assert_eq!(guarded(&project, &[]), ["docs/a.md", "docs/deep/b.md"]);
}

#[test]
fn a_linked_readme_is_recorded_once() {
    let project = with_pages(&["docs/README.md"]);
    std::os::unix::fs::symlink("docs/README.md", project.path("README.md")).unwrap();
    assert_eq!(guarded(&project, &[]), ["README.md"]);
}

#[test]
fn takes_folders_and_globs_but_not_what_others_wrote() {
    let project = with_pages(&[
        "a [1]/x.md",
        "a [1]/vendor/y.md",
        "b/z.md",
        "b/old.md",
        "c.md",
    ]);
    let found = guarded(&project, &["a [1]/", "b/*.md", "--exclude", "**/old.md"]);
    assert_eq!(found, ["a [1]/x.md", "b/z.md"]);
}

#[test]
fn a_refusal_leaves_no_file_behind() {
    let project = with_pages(&["a.md"]);
    project.write("empty/a.png", "");
    for args in [
        &["empty"][..],
        &["*.adoc"],
        &["b.md"],
        &["a.md", "--exclude", "*.md"],
    ] {
        project.command().arg("init").args(args).assert().code(2);
        assert!(!project.path("docanary.yaml").exists() && !project.path("claims").exists());
    }
}

#[test]
fn the_claim_that_it_offers_for_an_empty_project_works() {
    let project = Project::empty();
    project.write("README.md", "# tuck\n\nWelcome: a *lovely* tool!\n");
    let run = project.docanary(&["init"]).success();
    let said = String::from_utf8_lossy(&run.get_output().stdout);
    project.write("claims/first.yaml", &said[said.find("doc: ").unwrap()..]);
    let check = project.docanary(&["check"]).success();
    check.stdout(contains("1 matched"));
}

#[test]
fn an_unknown_language_is_warned_of_until_the_page_is_strict() {
    let project = with_pages(&["README.md"]);
    project.write(
        "README.ru.md",
        "Программа никогда не удаляет ваши заметки.\n",
    );
    let warning = || contains("does not know this language").and(contains("README.ru.md"));
    project.docanary(&["init"]).success().stderr(warning());
    project.docanary(&["check"]).success().stderr(warning());
    let strict = "- {path: README.ru.md, strict: true}";
    project.edit("docanary.yaml", "- README.ru.md", strict);
    project.docanary(&["extract", "--write"]).success();
    project.docanary(&["check"]).success().stderr("");
}
