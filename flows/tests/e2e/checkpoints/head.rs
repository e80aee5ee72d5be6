//! The warning that HEAD has moved since a checkpoint.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::World;

#[track_caller]
fn warns(world: &World, expected: bool) {
    let said = world.run("echo changed >f; belay diff 1").success();
    let said = String::from_utf8_lossy(&said.get_output().stderr).into_owned();
    assert_eq!(said.contains("HEAD has moved"), expected, "{said}");
}

#[test]
fn any_move_counts_in_any_kind_of_repository() {
    for init in ["git init -q", "git init -q --object-format=sha256"] {
        for change in [
            "commit -q --allow-empty -m two",
            "commit -q --amend --allow-empty -m other",
        ] {
            let world = World::empty();
            world.sh(&format!(
                "{init}; git commit -q --allow-empty -m one; belay checkpoint"
            ));
            world.sh("git switch -qc same-commit; git pack-refs --all");
            warns(&world, false);
            world.sh(&format!("git {change}"));
            warns(&world, true);
        }
    }
}

#[test]
fn the_first_commit_is_a_move() {
    let world = World::empty();
    world.sh("git init -q; belay checkpoint");
    warns(&world, false);
    world.sh("git commit -q --allow-empty -m one");
    warns(&world, true);
}

#[test]
fn a_state_that_is_found_again_after_a_commit_belongs_to_that_commit() {
    let world = World::with_repository();
    world.sh("touch g; belay checkpoint; git add g; git commit -qm g; belay checkpoint");
    warns(&world, false);
}

#[test]
fn the_reflog_answers_for_a_checkpoint_that_lacks_the_record() {
    let world = World::with_repository();
    world.sh("belay checkpoint; rm $BELAY_HOME/store/belay/trees/*");
    warns(&world, false);
    world.sh(
        "GIT_COMMITTER_DATE=\"$(($(date +%s) + 60)) +0000\" git commit -q --allow-empty -m two",
    );
    world
        .run("belay rollback 1 -y")
        .stderr(contains("HEAD has moved").and(contains("revert")));
}
