//! Count, age and the cap.

use predicates::str::contains;

use super::{MIB, many_files, noise};
use crate::support::World;

/// Takes checkpoints named by number, each with a new `f` from `write`.
fn take(numbers: &str, write: &str) -> String {
    format!("for n in {numbers}; do {write}; belay checkpoint -m $n; done")
}

fn on_day(day: u64) -> String {
    format!("export BELAY_NOW={}", 1_700_000_000 + day * 86_400)
}

#[test]
fn keep_counts_per_tree_and_prune_frees_the_rest() {
    let world = World::with_repository();
    world.sh(&format!(
        "git config belay.keep 2; {}",
        take("1 2 3 4", &noise("f", 300))
    ));
    assert_eq!(world.checkpoint_messages(), ["4", "3"]);
    world.sh("git config belay.keep 1; cd; belay prune");
    assert_eq!(world.checkpoint_messages(), ["4"]);
    assert!(world.store_size() < 450_000);
    world.fsck_store();
}

#[test]
fn without_auto_prune_nothing_goes_until_prune() {
    let world = World::empty();
    world.sh("git config --global belay.autoPrune false; git config --global belay.maxSize 1m");
    world.sh(&take("1 2 3", &noise("f", 400)));
    assert_eq!(world.checkpoint_messages().len(), 3);
    world
        .run("belay status")
        .stdout(contains("over the cap of 1.0 MiB: belay.autoPrune is off"));
    world.sh("belay prune");
    assert_eq!(world.checkpoint_messages(), ["3", "2"]);
}

#[test]
fn the_cap_holds_after_every_checkpoint() {
    let small = format!("for i in $(seq 70); do {}; done", noise("f$i", 4));
    for write in [noise("f", 280), noise("f", 100), small] {
        let world = World::empty();
        world.sh("git config --global belay.maxSize 800k");
        for number in 1..=9 {
            world.sh(&take(&number.to_string(), &write));
            assert!(world.store_size() <= 800 << 10, "{write}");
        }
        assert_eq!(world.checkpoint_messages()[..2], ["9", "8"]);
        world.sh("belay rollback 2 -y");
        world.fsck_store();
    }
}

#[test]
fn a_repository_cannot_set_the_cap() {
    let world = World::with_repository();
    world.sh(&format!(
        "git config belay.maxSize 1k; {}",
        take("1 2", "echo $n >f")
    ));
    assert_eq!(world.checkpoint_messages(), ["2", "1"]);
}

#[test]
fn a_cap_that_cannot_be_met_is_said_and_not_chased() {
    let world = World::empty();
    let write = format!(
        "{}; {}; belay checkpoint",
        noise("f", 2048),
        many_files("$PWD")
    );
    world.sh(&format!(
        "mkdir ../idle; (cd ../idle; {write}); {write}; git config --global belay.maxSize 1m"
    ));
    world
        .run("belay prune")
        .success()
        .stderr(contains("pruning cannot meet it"));
    let files = "find $BELAY_HOME/store/objects -type f -exec ls -i {} +";
    let before = world.sh(files);
    world
        .run("belay prune; belay checkpoint")
        .success()
        .stderr(contains("this tree's newest"));
    assert_eq!(world.sh(files), before);
    assert_eq!(
        world.store_status()["projects"].as_array().unwrap().len(),
        1
    );
    assert!(world.store_size() < 3 * MIB);
    world.sh("rm f; belay rollback 1 -y; test -s f");
}

#[test]
fn one_prune_meets_the_cap_among_many_projects() {
    let world = World::empty();
    world.sh(&format!(
        "for p in $(seq 30); do mkdir ../$p; cd ../$p; {}; belay checkpoint; done",
        noise("f", 20)
    ));
    world.sh("git config --global belay.maxSize 512k; belay prune");
    assert!((400 << 10..=512 << 10).contains(&world.store_size()));
    world.sh("cd ../30; belay diff 1; cd ../1; test \"$(belay log --json)\" = []");
    world.fsck_store();
}

#[test]
fn a_leftover_counts_and_is_removed() {
    for next in ["prune", "checkpoint"] {
        let world = World::empty();
        let leftover = noise("$BELAY_HOME/store/objects/pack/tmp_pack_x", 2048);
        world.sh(&format!(
            "git config --global belay.maxSize 1m; belay checkpoint; {}; {leftover}",
            super::SETTLE
        ));
        assert_eq!(world.store_status()["over_cap"], true);
        world.sh(&format!("belay {next}"));
        assert!(world.store_size() < MIB);
    }
}

#[test]
fn a_rollback_keeps_its_target_and_its_way_back() {
    let world = World::empty();
    world.sh(&format!(
        "git config --global belay.keep 3; {}",
        take("1 2 3", "echo $n >f")
    ));
    assert_eq!(
        world.sh("echo mine >f; belay rollback 3 -y >/dev/null; cat f"),
        "1\n"
    );
    assert_eq!(world.checkpoint_messages()[1..], ["3", "2", "1"]);
    world.sh(&format!(
        "git config --global belay.maxSize 1k; {}",
        take("4 5 6 7", "echo $n >f")
    ));
    assert_eq!(world.sh("belay rollback 2 -y >/dev/null; cat f"), "mine\n");
}

#[test]
fn an_open_task_keeps_its_first_and_newest_for_the_retention_period() {
    let world = World::with_repository();
    let (start, write) = (on_day(0), take("1 2 3", "echo $n >f"));
    world.sh(&format!(
        "{start}; git config --global belay.maxSize 1k; belay start t --in-place; {write}"
    ));
    world.sh(&format!("{}; cd; belay prune", on_day(29)));
    assert_eq!(world.checkpoint_messages().len(), 2);
    assert_eq!(world.checkpoint_messages()[0], "3");
    world.sh(&format!("{}; cd; belay prune", on_day(31)));
    assert!(world.checkpoint_messages().is_empty());
}

#[test]
fn age_counts_from_when_the_state_was_last_seen() {
    let world = World::empty();
    for (day, write) in [
        (0, "echo a >f"),
        (1, "echo b >f"),
        (40, "true"),
        (41, "echo c >f"),
    ] {
        world.sh(&format!(
            "{}; {}",
            on_day(day),
            take(&day.to_string(), write)
        ));
    }
    assert_eq!(world.checkpoint_messages(), ["41", "1"]);
    world.sh(&format!(
        "{}; mkdir ../other; cd ../other; belay checkpoint",
        on_day(72)
    ));
    assert!(world.checkpoint_messages().is_empty());
}

#[test]
fn an_absent_project_is_kept_until_it_is_forgotten() {
    let world = World::empty();
    world.sh("mkdir -p mnt/p; (cd mnt/p; touch f; belay checkpoint; rm f); mv mnt away; mkdir mnt; touch mnt/.keep
              belay prune; rm -r mnt; mv away mnt; (cd mnt/p; belay rollback 1 -y; test -e f); rm -r mnt");
    world
        .run("belay prune --forget mnt/p --forget typo")
        .code(1)
        .stderr(contains("typo has no checkpoints"));
    world
        .run("belay prune --forget mnt/p/")
        .success()
        .stdout(contains("dropped 2 checkpoints"));
    assert_eq!(
        world.sh("find $BELAY_HOME/store/{objects,refs} -type f"),
        ""
    );
}

#[test]
fn what_cannot_be_deleted_beside_the_store_does_not_stop_a_prune() {
    let world = World::empty();
    world.sh(
        "for n in 1 2; do echo $n >f; belay checkpoint; done; git config --global belay.keep 1
         old=$BELAY_HOME/aside/t-2000-01-01T000000Z; mkdir -p $old; touch -t 200001010000 $old",
    );
    let pruned = world.run_bound_by_modes(
        "chmod 500 $BELAY_HOME/aside; trap 'chmod 700 $BELAY_HOME/aside' EXIT; belay prune",
    );
    pruned.code(1);
    assert_eq!(world.checkpoint_messages().len(), 1);
}

#[test]
fn what_else_is_in_belays_home_is_left_alone() {
    let world = World::empty();
    world.sh("mkdir -p ../belay/{aside,sessions,store}; cd ../belay; echo mine | tee {aside,sessions}/notes >store/config");
    let pruned = world.run("BELAY_NOW=9999999999 belay prune");
    pruned.code(1).stderr(contains("belay did not make it"));
    let left = world.sh("cd ../belay; cat {aside,sessions}/notes store/*");
    assert_eq!(left, "mine\n".repeat(3));
}

#[test]
fn a_task_that_outlasts_its_first_checkpoint_keeps_its_newest_until_it_ends() {
    let world = World::with_repository();
    let prune = "(cd ../home; mkdir -p other; cd other; belay prune)";
    let later = "export BELAY_NOW=$((40 * 86400))";
    world.sh("git config --global belay.maxSize 1k; BELAY_NOW=0 belay start t --in-place");
    world.sh(&format!(
        "{later}; echo work >a; belay checkpoint -m newest; {prune}"
    ));
    assert_eq!(world.checkpoint_messages(), ["newest"]);
    world.sh(&format!("{later}; belay drop t; {prune}"));
    assert!(world.checkpoint_messages().is_empty());
}

const HOOK: &str = r#"belay hook claude <<<'{"hook_event_name":"PreToolUse","tool_name":"Bash"}'"#;

#[test]
fn the_kind_of_a_checkpoint_outlasts_the_loss_of_its_list() {
    let world = World::empty();
    world.sh(&format!(
        "git config --global belay.keep 2; echo 0 >f; belay checkpoint -m mine
         for n in 1 2; do echo $n >f; {HOOK}; done
         rm $BELAY_HOME/store/belay/trees/*; echo 3 >f; {HOOK}"
    ));
    assert_eq!(world.checkpoint_messages()[2..], ["mine"]);
}

#[test]
fn an_open_task_in_an_oversize_tree_leaves_the_current_one_its_history() {
    let world = World::with_repository();
    world.sh(&format!(
        "git config --global belay.maxSize 1m; git clone -q . ../big
         (cd ../big; {}; belay start t --in-place); {}",
        noise("f", 2048),
        take("1 2 3 4", &noise("f", 280))
    ));
    assert_eq!(world.checkpoint_messages(), ["4", "3", "2"]);
    world.sh("cd ../big; rm f; belay rollback 1 -y; test -s f");
}
