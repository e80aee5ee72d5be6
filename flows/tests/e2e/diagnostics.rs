//! Snapshots of the refusals that users meet most, so that a change to one is seen in review.

use insta::assert_snapshot;

use crate::support::World;

/// How `command` ends and what it prints, in the worktree of the task `fix` after `work`.
fn told(work: &str, command: &str) -> String {
    let world = World::with_repository();
    let folder = world.sh("belay start fix");
    let in_task = |script| format!("cd '{}'; {script}", folder.trim());
    world.sh(&in_task(work));
    let done = world.run(&in_task(command));
    let output = done.get_output();
    let printed = format!(
        "{}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    let printed = printed.replace(folder.trim(), "TASK");
    printed.replace(world.path("repo").to_str().unwrap(), "CHECKOUT")
}

#[test]
fn secret() {
    assert_snapshot!(told("echo key >id_rsa", "belay wip -m work"));
}

#[test]
fn failed_check() {
    let work = "echo new >new.txt; git config belay.check 'echo 1 test failed; false'";
    assert_snapshot!(told(work, "belay land fix -m Fix"));
}

#[test]
fn conflict() {
    let work = "echo a >README.md; cd $WORLD/repo; echo b >README.md; git commit -qam b";
    assert_snapshot!(told(work, "belay land fix -m Fix"));
}

#[test]
fn users_changes() {
    let work = "echo a >README.md; echo b >$WORLD/repo/README.md";
    assert_snapshot!(told(work, "belay land fix -m Fix"));
}

#[test]
fn unknown_task() {
    assert_snapshot!(told("true", "belay land fox -m Fix"));
}
