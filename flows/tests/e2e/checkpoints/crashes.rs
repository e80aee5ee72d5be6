//! Kills, full disks and races.

use std::process::Stdio;
use std::time::Instant;

use super::{many_files, noise};
use crate::support::World;

const KILLS: u32 = 6;

/// A project with a nested repository and one checkpoint, and changes of every size since.
fn changed_project() -> World {
    let world = World::empty();
    let write = |label| {
        format!(
            "{}; {}; {}",
            many_files(label),
            noise("big", 200),
            noise("f9", 40)
        )
    };
    world.sh(&format!(
        "git init -q --template= sub; touch sub/f; {}; belay checkpoint; {}",
        write("a"),
        write("b")
    ));
    world
}

/// Runs `belay ARGUMENTS` from the same start each time, under each interruption. Every time the
/// store must be sound, and the changed project must still be there or be one rollback away.
fn survives(prepare: &str, arguments: &str, interruptions: &[impl Fn(&World, &str)]) {
    let world = changed_project();
    let changed = world.project();
    let first = world.checkpoint_field("id").remove(0);
    world.sh(&format!(
        "{prepare}; mkdir ../start; cp -pR ../repo ../belay ../start"
    ));
    for interrupt in interruptions {
        interrupt(&world, &arguments.replace("FIRST", &first));
        world.fsck_store();
        if world.project() != changed {
            world.sh("belay rollback 1 -y");
        }
        assert_eq!(world.project(), changed);
        world.sh("belay checkpoint; rm big f*; belay prune; belay rollback 1 -y");
        assert_eq!(world.project(), changed);
        world.sh("cd ..; rm -rf repo belay; cp -pR start/* .");
    }
}

/// The first run is whole, and the others are killed at even steps through the time that it took.
fn survives_kills(prepare: &str, arguments: &str) {
    let (whole, step) = (std::cell::Cell::new(None), std::cell::Cell::new(0));
    let kill = |world: &World, arguments: &str| {
        let mut belay = world.command("belay");
        belay.args(arguments.split(' ')).stdout(Stdio::null());
        let (began, mut belay) = (Instant::now(), belay.spawn().unwrap());
        if let Some(whole) = whole.get() {
            step.set(step.get() + 1);
            std::thread::sleep(whole * step.get() / KILLS);
            belay.kill().unwrap();
        }
        belay.wait().unwrap();
        whole.set(whole.get().or(Some(began.elapsed())));
    };
    survives(prepare, arguments, &[&kill; KILLS as usize]);
}

/// A limit on the size of files stands in for a full disk.
fn survives_a_full_disk(prepare: &str, arguments: &str) {
    let full_at = |kibibytes: u32| {
        move |world: &World, arguments: &str| {
            world
                .run(&format!(
                    "trap '' XFSZ; ulimit -f {kibibytes}; belay {arguments}"
                ))
                .code(1);
        }
    };
    survives(prepare, arguments, &[0, 1, 30].map(full_at));
}

const PRUNABLE: &str = "belay checkpoint; git config --global belay.keep 1; touch ../x; (mkdir ../p; cd ../p; echo p >p; belay checkpoint)";

#[test]
fn a_killed_checkpoint_loses_nothing() {
    survives_kills("true", "checkpoint");
}

#[test]
fn a_killed_rollback_loses_nothing() {
    survives_kills("true", "rollback FIRST -y");
}

#[test]
fn a_killed_prune_loses_nothing() {
    survives_kills(PRUNABLE, "prune");
}

#[test]
fn a_full_disk_fails_a_checkpoint() {
    survives_a_full_disk("true", "checkpoint");
}

#[test]
fn a_full_disk_fails_a_rollback_halfway() {
    survives_a_full_disk("belay checkpoint", "rollback FIRST -y");
}

#[test]
fn a_full_disk_fails_a_prune() {
    survives_a_full_disk(PRUNABLE, "prune");
}

#[test]
fn a_second_try_at_a_rollback_keeps_the_first_way_back() {
    let world = changed_project();
    let changed = world.project();
    let first = world.checkpoint_field("id").remove(0);
    world.sh("belay checkpoint -m mine; git config --global belay.keep 1");
    world
        .run(&format!(
            "trap '' XFSZ; ulimit -f 100; belay rollback {first} -y"
        ))
        .code(1);
    world.sh(&format!("belay rollback {first} -y"));
    assert_eq!(world.checkpoint_messages()[1], "mine");
    world.sh("belay rollback 2 -y");
    assert_eq!(world.project(), changed);
}

#[test]
fn checkpoints_and_prunes_can_race() {
    let world = World::empty();
    world.sh(
        "take() { for n in $(seq 8); do echo $n >f; belay checkpoint -m $n; done; }
              git config --global belay.keep 3; mkdir ../other
              take & one=$!; (cd ../other; take) & two=$!
              for n in $(seq 8); do belay prune; done; wait $one; wait $two",
    );
    world.fsck_store();
    world.sh("git config --global belay.keep 20");
    assert_eq!(world.checkpoint_messages(), ["8", "7", "6"]);
    for (id, number) in world.checkpoint_field("id").iter().zip([8, 7, 6]) {
        assert_eq!(
            world.sh(&format!("belay rollback {id} -y >/dev/null; cat f")),
            format!("{number}\n")
        );
    }
}
