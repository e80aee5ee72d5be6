use docanary::testing::Sandbox;
use docanary::testing::predicates::str::contains;

#[test]
fn a_commit_holds_the_notes() {
    let baseline = Sandbox::builder().fixture("../fixtures/baseline.yaml");
    let sandbox = baseline.build();
    sandbox.write("notes.txt", "draft\n");
    let commit = sandbox.run("git add . && git commit -m notes");
    commit.success().stdout(contains("1 file"));

    let repo = sandbox.git(".");
    assert_eq!(repo.commits("main"), 2);
    assert_eq!(repo.changed("main"), ["notes.txt"]);
}
