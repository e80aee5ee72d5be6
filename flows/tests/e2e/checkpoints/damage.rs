//! A store that something else has been at.

use predicates::str::contains;

use super::{SETTLE, many_files, noise};
use crate::support::World;

const OBJECT: &str = "object() { echo $BELAY_HOME/store/objects/${1:0:2}/${1:2}; }";

/// Two projects, each with a checkpoint that holds `f`.
fn two_projects() -> World {
    let world = World::empty();
    world.sh(&format!("mkdir ../other; echo theirs >../other/f; (cd ../other; belay checkpoint); echo ours >f; {SETTLE}; belay checkpoint"));
    world
}

#[track_caller]
fn assert_both_restore(world: &World) {
    let restore = "rm f; belay rollback 1 -y >/dev/null; cat f";
    assert_eq!(
        world.sh(&format!("{restore}; cd ../other; {restore}")),
        "ours\ntheirs\n"
    );
    world.fsck_store();
}

#[test]
fn missing_or_garbled_bookkeeping_is_put_back() {
    let garble = "for f in belay/trees/* belay/caches/* belay/ledger; do echo '{x' >$f; done";
    let locks =
        "touch index.lock packed-refs.lock; for d in refs/belay/*; do touch $d/{1,2}.lock; done";
    for damage in [
        "rm -r refs",
        "rm -r refs/belay/*",
        "rm -r belay",
        "rm HEAD config",
        "echo [ | tee HEAD >config",
        "for f in refs/belay/*/1; do : >$f; done",
        garble,
        locks,
    ] {
        let world = two_projects();
        world.sh(&format!(
            "(cd $BELAY_HOME/store; {damage}); belay checkpoint; belay prune"
        ));
        assert_eq!(world.checkpoint_messages().len(), 1, "{damage}");
        assert_both_restore(&world);
    }
}

#[test]
fn a_lost_commit_is_dropped_and_taken_again() {
    for damage in ["rm", ": >"] {
        let world = two_projects();
        let id = &world.checkpoint_field("id")[0];
        let next = world.run(&format!(
            "{OBJECT}; {damage} $(object {id}); belay checkpoint; belay prune"
        ));
        next.success().stderr(contains("which the store had lost"));
        assert_both_restore(&world);
    }
}

#[test]
fn a_lost_file_is_reported_and_stored_again() {
    let world = two_projects();
    let pruned = world.run(&format!(
        "{OBJECT}; rm $(object $(git hash-object f)); belay prune"
    ));
    pruned
        .code(1)
        .stderr(contains("has lost part of checkpoint"));
    world.sh("belay checkpoint; belay prune");
    assert_both_restore(&world);
}

#[test]
fn a_new_checkpoint_does_not_rely_on_a_lost_file() {
    let world = two_projects();
    world.sh(&format!(
        "{OBJECT}; {SETTLE}; rm $(object $(git hash-object f)); touch new; belay checkpoint"
    ));
    assert_both_restore(&world);
}

#[test]
fn a_damaged_file_is_never_restored_and_repair_drops_its_checkpoint() {
    let world = two_projects();
    world.sh(&format!(
        "{OBJECT}; echo 1 >g; belay checkpoint -m damaged; cp $(object $(git hash-object f)) $(object $(git hash-object g))
         echo 2 | tee g >f"
    ));
    world
        .run("belay rollback 1 -y")
        .code(1)
        .stderr(contains("g: object"));
    assert_eq!(world.sh("ls -A; cat f g"), "f\ng\nours\n2\n");
    world.sh("belay prune --repair; belay checkpoint");
    assert!(!world.checkpoint_messages().contains(&"damaged".into()));
    assert_both_restore(&world);
}

#[test]
fn a_rollback_does_not_rely_on_a_damaged_copy_of_the_present() {
    let world = two_projects();
    world.sh(&format!(
        "{OBJECT}; echo precious >f; {SETTLE}; belay checkpoint; echo rot >$(object $(git hash-object f))
         belay rollback 2 -y; belay rollback 1 -y"
    ));
    assert_eq!(world.sh("cat f"), "precious\n");
}

#[test]
fn a_lost_pack_or_index_is_noticed() {
    for ending in ["idx", "pack"] {
        let world = World::empty();
        world.sh(&format!(
            "{}; {SETTLE}; belay checkpoint; touch new; belay checkpoint; {SETTLE}; rm $BELAY_HOME/store/objects/pack/*.{ending}
             belay checkpoint; rm f7; belay rollback 1 -y; belay prune; test -s f7",
            many_files("a")
        ));
        world.fsck_store();
    }
}

#[test]
fn git_gc_and_the_users_own_refs_are_respected() {
    let world = two_projects();
    let git = "git --git-dir=$BELAY_HOME/store";
    world.sh(&format!(
        "for n in 1 2 3; do seq $n 900 >text; {}; belay checkpoint; done
         {git} tag mine $(git hash-object big); {git} gc -q; {git} commit-graph write --reachable
         git config --global belay.keep 1; rm big; belay checkpoint; belay prune; {git} cat-file -e mine",
        noise("big", 200)
    ));
    assert_eq!(
        world
            .sh(&format!("{git} for-each-ref refs/belay"))
            .lines()
            .count(),
        2
    );
    assert_both_restore(&world);
}

#[test]
fn a_newer_format_is_left_alone() {
    let world = two_projects();
    world.sh("for f in $BELAY_HOME/store/belay/trees/*; do echo '{\"version\":2}' >$f; done");
    for verb in ["checkpoint", "prune"] {
        world
            .run(&format!("belay {verb}"))
            .code(1)
            .stderr(contains("a newer belay"));
    }
}

#[test]
fn objects_that_cannot_be_opened_are_not_taken_for_lost() {
    let refused = "for verb in log status prune 'prune --repair'; do belay $verb || true; done";
    for (prepare, closed) in [
        ("true", "??"),
        ("true", "??/*"),
        ("belay prune", "pack/*"),
        ("belay prune", "pack/*.pack"),
    ] {
        let world = two_projects();
        let closed = format!("$BELAY_HOME/store/objects/{closed}");
        world.sh(&format!("{prepare}; chmod 0 {closed}"));
        let tried = world.run_bound_by_modes(refused);
        world.sh(&format!("chmod 700 {closed}"));
        tried.stderr(contains("Permission denied"));
        assert_both_restore(&world);
    }
}

#[test]
fn a_pack_that_lacks_only_its_index_loses_no_checkpoint() {
    for (damage, verb) in [
        ("rm", "log"),
        ("rm", "status"),
        ("echo rot | tee", "checkpoint"),
    ] {
        let world = two_projects();
        let before = world.checkpoint_field("id");
        world.sh(&format!(
            "belay prune; {damage} $BELAY_HOME/store/objects/pack/*.idx; belay {verb}"
        ));
        assert_eq!(world.checkpoint_field("id"), before);
        assert_both_restore(&world);
    }
}

#[test]
fn a_pack_beyond_repair_has_a_way_out() {
    let world = two_projects();
    world.sh("belay prune; cd $BELAY_HOME/store/objects/pack; rm *.idx; echo rot | tee *.pack");
    let next = world.run("belay checkpoint");
    next.code(1).stderr(contains("belay prune --repair"));
    world.sh("belay prune --repair; belay checkpoint; cd ../other; belay checkpoint");
    assert_both_restore(&world);
}

#[test]
fn a_repair_with_no_room_for_an_index_keeps_the_pack() {
    let world = two_projects();
    world.sh("belay prune; rm $BELAY_HOME/store/objects/pack/*.idx");
    world
        .run("trap '' XFSZ; ulimit -f 1; belay prune --repair")
        .code(1);
    assert_both_restore(&world);
}
