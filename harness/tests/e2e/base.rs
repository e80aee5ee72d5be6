//! `verify --base`: what is a downgrade and what is not.

use crate::support::{PROMISE, Project};

const CLAIMS: &str = "claims/readme.yaml";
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
