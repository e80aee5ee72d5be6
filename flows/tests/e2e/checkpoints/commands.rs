//! What the verbs print, and how they ask.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::{Output, Stdio};
use std::ptr::null_mut;

use predicates::str::contains;

use crate::support::World;

#[test]
fn the_log_is_newest_first_and_its_text_stays_text() {
    let world = World::empty();
    assert_eq!(world.sh("belay log --json"), "[]\n");
    world.sh(r"BELAY_NOW=1000 belay checkpoint -m one; touch a; BELAY_NOW=8200 belay checkpoint -m $'-\e[2J\n\ntwo'");
    let ids = world.checkpoint_field("id");
    let (new, old) = (&ids[0][..12], &ids[1][..12]);
    let log = format!(" 1  {new}  just now        -\\u{{1b}}[2J\n 2  {old}  2 hours ago     one\n");
    assert_eq!(world.sh("BELAY_NOW=8200 belay log"), log);
    assert_eq!(world.checkpoint_messages(), ["-\x1b[2J\n\ntwo", "one"]);
    assert_eq!(world.checkpoint_field("time")[1], "1970-01-01T00:16:40Z");
}

#[test]
fn git_can_apply_the_diff() {
    let world = World::empty();
    world.sh(r"umask 022; seq 30 >a; printf 'no end' >'b c'; touch empty run; echo x >$'é\tq'; ln -s a link; belay checkpoint");
    let before = world.project();
    world.sh(r"umask 022; seq 2 31 >a; echo end >'b c'; rm empty é* link; echo new | tee new >link; chmod +x run
               belay diff 1 >../patch; git apply ../patch");
    assert_eq!(world.project(), before);
    assert_eq!(world.sh("belay diff 1"), "");
    assert_eq!(world.checkpoint_messages().len(), 1);
}

#[test]
fn binary_files_are_named_and_a_closed_pipe_is_no_error() {
    let world = World::empty();
    world.sh(r"printf 'a\0' >bin; seq 50000 >long; belay checkpoint; printf 'b\0' >bin; rm long");
    let head = world.sh("belay diff 1 | head -2");
    assert_eq!(
        head,
        "diff --git a/bin b/bin\nBinary files a/bin and b/bin differ\n"
    );
    let shown = world.sh("belay rollback 1 -y");
    assert!(
        shown.lines().count() < 220 && shown.contains("recreate long"),
        "{shown}"
    );
}

#[test]
fn an_unknown_checkpoint_is_an_error() {
    let world = World::empty();
    world
        .run("belay diff 1")
        .code(1)
        .stderr(contains("none yet"));
    world.sh("belay checkpoint");
    for which in ["0", "2", "''", "zzzz", "99999999999999999999999"] {
        let refused = world.run(&format!("belay rollback {which} -y")).code(1);
        refused.stderr(contains("numbered 1 to 1"));
    }
}

#[test]
fn without_a_terminal_a_rollback_shows_its_change_and_refuses() {
    let world = World::empty();
    world.sh("echo old >a; belay checkpoint; echo new >a");
    let refused = world.run("echo yes | belay rollback 1").code(3);
    refused
        .stdout(contains("-new\n+old\n"))
        .stderr(contains("refused: not-approved"));
    assert_eq!(world.sh("cat a"), "new\n");
    assert_eq!(world.checkpoint_messages().len(), 1);
}

/// Runs `meanwhile` once the question has been asked, then answers it.
fn answer(world: &World, meanwhile: &str, answer: &str) -> Output {
    let (mut near, mut far) = (0, 0);
    // SAFETY: openpty fills in two new descriptors, and each gets one owner.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(
            libc::openpty(&mut near, &mut far, null_mut(), null_mut(), null_mut()),
            0
        );
        (File::from_raw_fd(near), File::from_raw_fd(far))
    };
    let mut belay = world.command("belay");
    belay.args(["rollback", &world.checkpoint_field("id").pop().unwrap()]);
    belay
        .stdin(terminal)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut belay = belay.spawn().unwrap();
    belay.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    world.sh(meanwhile);
    writeln!(keyboard, "{answer}").unwrap();
    belay.wait_with_output().unwrap()
}

#[test]
fn a_yes_covers_only_what_was_shown() {
    let world = World::empty();
    world.sh("echo old >a; belay checkpoint; echo new >a");
    assert_eq!(answer(&world, "true", "").status.code(), Some(3));
    assert_eq!(answer(&world, "echo typed >b", "y").status.code(), Some(3));
    assert_eq!(world.sh("cat a b"), "new\ntyped\n");
    // The store is not locked while the question waits.
    assert!(answer(&world, "belay checkpoint", "y").status.success());
    assert_eq!(world.sh("cat ./*"), "old\n");
}

#[test]
fn status_names_the_largest_project_and_the_size_on_disk() {
    let world = World::empty();
    world.sh(&format!(
        "belay checkpoint; mkdir ../large; cd ../large; {}; belay checkpoint",
        super::noise("f", 200)
    ));
    let status = world.store_status();
    assert_eq!(
        status["projects"][0]["path"],
        world.path("large").to_str().unwrap()
    );
    assert_eq!(status["projects"].as_array().unwrap().len(), 2);
    let size = status["size"].as_u64().unwrap();
    assert!((world.store_size()..world.store_size() + 100_000).contains(&size));
    assert_eq!(status["over_cap"], false);
}

#[test]
fn completions_and_man_pages_cover_the_verbs() {
    let world = World::empty();
    world.sh("belay completions bash >b; bash -n b; grep -q rollback b; belay man pages; test -s pages/belay-rollback.1");
}

#[test]
fn settings_from_gits_environment_outrank_its_files() {
    let world = World::with_repository();
    world.sh("git config belay.keep 9; git config belay.check first; git config belay.autoPrune no; git config alias.belay '!belay'");
    let status = world.sh(
        r#"GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0=Belay.MaxSize GIT_CONFIG_VALUE_0=1m \
           GIT_CONFIG_KEY_1=belay.keep GIT_CONFIG_VALUE_1=5 \
           git -c belay.keep=3 -c belay.autoPrune -c "belay.check=it's a=b" belay status --json"#,
    );
    let status: serde_json::Value = serde_json::from_str(&status).unwrap();
    let settings = &status["settings"];
    assert_eq!(settings["maxSize"], 1 << 20);
    assert_eq!(settings["keep"], 3);
    assert_eq!(settings["autoPrune"], true);
    assert_eq!(settings["check"], serde_json::json!(["first", "it's a=b"]));
}

#[test]
fn a_home_folder_that_cannot_be_entered_stops_nothing() {
    let world = World::with_repository();
    let run = world.run_bound_by_modes(
        "chmod 0 ~; trap 'chmod 700 ~' EXIT
         belay checkpoint; rm README.md; belay rollback 1 -y; belay prune; belay status; test -s README.md",
    );
    run.success();
}

#[test]
fn status_reads_a_home_that_it_cannot_write_to() {
    let world = World::with_repository();
    for (prepare, tasks) in [("checkpoint", "none"), ("run t -- true", "t (in place)")] {
        world.sh(&format!("belay {prepare}; chmod -R a-w $BELAY_HOME"));
        let status = world.run_bound_by_modes("belay status");
        world.sh("chmod -R u+w $BELAY_HOME");
        status
            .success()
            .stdout(contains(format!("tasks     {tasks}")));
    }
}

#[test]
fn a_ceiling_may_be_named_through_a_link() {
    let world = World::with_repository();
    world.sh(
        "mkdir d; ln -s repo ../link; cd d; GIT_CEILING_DIRECTORIES=$WORLD/link belay checkpoint",
    );
    assert!(world.checkpoint_messages().is_empty());
}
