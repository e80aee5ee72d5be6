//! `verify --base`: what is a downgrade and what is not.

use crate::support::{PROMISE, Project};

const CLAIMS: &str = "claims/readme.yaml";
const GAP: &str = "  - {id: gap, text: It never deletes any of your files., not-inspected: later}";
const CANARY: &str = "canaries/greet.yaml";

#[test]
fn a_downgrade_since_the_base_fails_unless_allowed() {
    let as_prose = format!(
        "doc: README.md\nclaims: [{{id: t, text: Greeter, not-inspected: no}}]\nprose: ['{PROMISE}']"
    );
    let changes: [&dyn Fn(&Project) -> &Project; 8] = [
        &|it| it.edit(CLAIMS, "canaries: [greet]", "not-inspected: later"),
        &|it| it.write(CLAIMS, &as_prose),
        &|it| {
            it.edit(CLAIMS, " prints hello.", "")
                .append(CLAIMS, "prose: [prints hello.]")
        },
        &|it| {
            it.append(CLAIMS, "    known: broken")
                .edit("bin/greet", "hello", "bye")
        },
        &|it| it.append(CANARY, "uncontrolled: slow"),
        &|it| it.append(CANARY, "subjects: []"),
        &|it| it.append(CANARY, "optional: rare"),
        &|it| it.append(CANARY, "os: [windows]"),
    ];
    for (n, change) in changes.iter().enumerate() {
        let project = Project::greeter();
        let base = project.commit("first");
        change(&project).verify(&[], 0);
        assert_eq!(
            project.verify(&["--base", "HEAD"], 1).downgrades.len(),
            1,
            "change {n}"
        );
        let allowed = project.verify(&["--base", "HEAD", "--allow", "downgrade"], 0);
        assert_eq!(allowed.policy.base, Some(base));
    }
}

#[test]
fn renaming_splitting_or_withdrawing_a_promise_is_no_downgrade() {
    let project = Project::greeter();
    project.append("README.md", "\nIt waves.\n").append(
        CLAIMS,
        "  - {id: waves, text: It waves., canaries: [greet]}\n",
    );
    project.commit("first");
    let halves = "doc: README.md\nclaims:\n  - {id: a, text: greet always, canaries: [greet]}\n  \
                  - {id: b, text: prints hello., canaries: [greet]}\n";
    project
        .write("claims/readme.yaml", halves)
        .edit("README.md", "It waves.", "");
    project.verify(&["--base", "HEAD"], 0);
}

#[test]
fn one_weakness_at_the_base_excuses_no_other() {
    let project = Project::greeter();
    project
        .write(
            "canaries/loose.yaml",
            "{uncontrolled: slow, steps: [{run: greet}]}",
        )
        .edit(CLAIMS, "[greet]", "[greet, loose]")
        .commit("first");
    project.append(CANARY, "uncontrolled: slow\n");
    project.verify(&["--base", "HEAD"], 1);

    let project = Project::with_canary("subjects: []\nsteps: [{run: greet}]\n");
    project.commit("first");
    project.append(CANARY, "uncontrolled: slow\n");
    project.verify(&["--base", "HEAD"], 1);

    let project = Project::with_canary("steps: [{name: last, run: exit 1}]\n");
    (project.append(CLAIMS, "    known: broken\n    fails-at: last\n")).commit("first");
    project.edit(CLAIMS, "fails-at: last", "");
    project.verify(&["--base", "HEAD"], 1);
}

#[test]
fn a_document_is_followed_to_its_new_name() {
    let project = Project::greeter();
    project.commit("first");
    project.git(&["mv", "README.md", "GUIDE.md"]);
    project.edit(CLAIMS, "README.md", "GUIDE.md");
    project.verify(&["--base", "HEAD"], 0);
    project.edit(CLAIMS, "canaries: [greet]", "not-inspected: later");
    let downgrades = project.verify(&["--base", "HEAD"], 1).downgrades;
    assert_eq!(downgrades[0].doc, "GUIDE.md");
}

#[test]
fn a_copy_under_another_heading_was_never_verified() {
    let project = Project::greeter();
    let twin = format!("  - {{id: old, under: Old, text: '{PROMISE}', not-inspected: gone}}\n");
    project
        .append("README.md", &format!("\n# Old\n\n{PROMISE}\n"))
        .append(CLAIMS, &format!("    under: Greeter\n{twin}"))
        .commit("first");
    project.verify(&["--base", "HEAD"], 0);
}

#[test]
fn mending_a_canary_that_was_invalid_at_the_base_is_no_downgrade() {
    let project = Project::with_canary("uncontrolled: slow\nstpes: [{run: greet}]\n");
    project.commit("first");
    project.edit(CANARY, "stpes", "steps");
    project.verify(&["--base", "HEAD"], 0);
}

#[test]
fn a_claims_file_that_was_invalid_at_the_base_hides_no_other() {
    let project = Project::greeter();
    project.write("claims/more.yaml", "doc: [").commit("first");
    project.write("claims/more.yaml", "doc: README.md");
    assert_eq!(project.verify(&["--base", "HEAD"], 0).warnings.len(), 1);
    project.edit(CLAIMS, "canaries: [greet]", "not-inspected: later");
    project.verify(&["--base", "HEAD"], 1);
}

fn version_2() -> Project {
    let project = Project::greeter();
    project.append("docanary.yaml", "version: 2\nextractor: off\n");
    project
}

fn reasons(project: &Project) -> Vec<String> {
    project.verify(&[], 0);
    let downgrades = project.verify(&["--base", "HEAD"], 1).downgrades;
    downgrades.into_iter().map(|it| it.reason).collect()
}

#[test]
fn each_canary_answers_for_itself_and_a_new_one_may_be_weaker() {
    let project = Project::greeter();
    let rare = "{optional: rare, needs: [sh], os: [macos], steps: [{run: greet}]}";
    project.commit("first");
    project
        .write("canaries/rare.yaml", rare)
        .edit(CLAIMS, "[greet]", "[greet, rare]");
    project.verify(&["--base", "HEAD"], 0);
    project.commit("second");
    project.edit("canaries/rare.yaml", "[sh]", "[sh, absent]");
    assert_eq!(
        reasons(&project),
        ["its claim is now passed over without `absent`"]
    );
    project.commit("third");
    project.append(CANARY, "os: [windows]\n");
    assert_eq!(reasons(&project), ["its claim is now not run on linux"]);
}

#[test]
fn version_2_follows_an_id_to_other_words_in_another_document() {
    for (project, code) in [(version_2(), 1), (Project::greeter(), 0)] {
        project.commit("first");
        let moved = "{doc: GUIDE.md, claims: [{id: greets, text: It waves., not-run: later}]}";
        project
            .write("README.md", "# Greeter")
            .write("GUIDE.md", "It waves.")
            .write(CLAIMS, moved);
        project.verify(&["--base", "HEAD"], code);
    }
}

#[test]
fn version_2_counts_prose_waivers_and_a_lower_version() {
    type Change<'a> = &'a dyn Fn(&Project) -> &Project;
    let changes: [(Change, &str); 4] = [
        (
            &|it| it.edit(CLAIMS, GAP, "prose: [It never deletes any of your files.]"),
            "recorded as a promise",
        ),
        (
            &|it| {
                it.edit(CLAIMS, GAP, "prose: [It never deletes any of our files.]")
                    .edit("README.md", "your", "our")
            },
            "filed as `prose`",
        ),
        (
            &|it| {
                it.edit(
                    CLAIMS,
                    "    canaries",
                    "    indifferent: {-x: unused}\n    canaries",
                )
            },
            "`indifferent`",
        ),
        (
            &|it| it.edit("docanary.yaml", "version: 2", "version: 1"),
            "from 2 to 1",
        ),
    ];
    for (change, reason) in changes {
        let project = version_2();
        project.append("README.md", "\nIt never deletes any of your files.\n");
        project.append(CLAIMS, &format!("{GAP}\n")).commit("first");
        let reasons = reasons(change(&project));
        assert!(
            matches!(&reasons[..], [one] if one.contains(reason)),
            "{reasons:?}"
        );
    }
}

#[test]
fn claims_are_compared_through_a_link_and_a_filter() {
    let project = Project::greeter();
    std::fs::rename(project.path("claims"), project.path("kept")).unwrap();
    std::os::unix::fs::symlink("kept", project.path("claims")).unwrap();
    project
        .write(".gitattributes", "*/readme.yaml filter=rot\n")
        .git(&["init", "-q"]);
    for key in ["filter.rot.clean", "filter.rot.smudge"] {
        project.git(&["config", key, "tr a-z n-za-m"]);
    }
    project.commit("first");
    assert!(project.verify(&["--base", "HEAD"], 0).warnings.is_empty());
    project.edit(CLAIMS, "canaries: [greet]", "not-inspected: later");
    assert_eq!(reasons(&project), ["it lost its canaries"]);
}

#[test]
fn a_link_out_of_the_repository_is_said_not_to_be_compared() {
    let (project, outside) = (Project::greeter(), Project::empty());
    outside.write("more.yaml", "doc: README.md");
    std::os::unix::fs::symlink(outside.path("more.yaml"), project.path("claims/more.yaml"))
        .unwrap();
    project.commit("first");
    let warnings = project.verify(&["--base", "HEAD"], 0).warnings;
    assert!(
        warnings[0].message.contains("claims/more.yaml"),
        "{warnings:?}"
    );
}

#[test]
fn a_partial_clone_fetches_the_base_or_stops() {
    let origin = Project::greeter();
    origin.commit("first");
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    origin
        .edit(CLAIMS, "canaries: [greet]", "not-inspected: later")
        .commit("second");
    let (clone, url) = (
        Project::empty(),
        format!("file://{}", origin.path("").display()),
    );
    clone.git(&["clone", "-q", "--filter=blob:none", &url, "."]);
    clone.git(&["remote", "set-url", "origin", "gone"]);
    clone.docanary(&["verify", "--base", "HEAD^"]).code(2);
    clone.git(&["remote", "set-url", "origin", &url]);
    assert_eq!(clone.verify(&["--base", "HEAD^"], 1).downgrades.len(), 1);
}

#[test]
fn the_base_is_read_in_any_format_of_repository() {
    for format in ["--ref-format=reftable", "--object-format=sha256"] {
        let project = Project::greeter();
        let init = project.process("git").args(["init", "-q", format]).output();
        // An older git lacks the format, and then the usual one is tried.
        eprintln!("{format}: {init:?}");
        project.commit("first");
        let receipt = project.verify(&["--base", "HEAD", "--release"], 0);
        assert!(receipt.warnings.is_empty());
        project.edit(CLAIMS, "canaries: [greet]", "not-inspected: later");
        assert_eq!(reasons(&project), ["it lost its canaries"]);
    }
}
