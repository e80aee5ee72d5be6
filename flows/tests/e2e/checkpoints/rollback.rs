//! What a rollback restores, and what it must not touch.

use predicates::str::contains;

use super::{many_files, noise, state};
use crate::support::World;

#[test]
fn edits_renames_and_removals_are_undone() {
    let world = World::with_repository();
    world
        .sh("echo 1 | tee a b >old; git add .; git commit -qm more; rm old; mkdir -p empty/inside");
    world.round_trip(
        "echo 2 >a; mv b c; touch old; rm -r empty README.md; mkdir -p new/deep; touch new/deep/f",
    );
}

#[test]
fn packed_and_large_files_come_back() {
    let world = World::empty();
    world.sh(&format!(
        "{}; {}; seq 100000 >text; touch empty",
        many_files("a"),
        noise("big", 300)
    ));
    world.round_trip(&format!(
        "{}; echo x | tee -a big text >empty",
        many_files("b")
    ));
}

#[test]
fn exact_modes_come_back() {
    let world = World::empty();
    world.sh("mkdir d; touch key run plain other d/f; chmod 600 key; chmod 755 run; chmod 1770 d");
    world.round_trip("echo x >key; chmod 644 run key; chmod 755 d; chmod 4755 plain");
}

#[test]
fn a_path_regains_its_kind_and_no_link_is_followed() {
    let world = World::empty();
    world.sh("mkdir d ../out; echo in | tee d/f x >y; echo out >../out/f; ln -s ../out link; echo own >hard");
    let outside = state(&world.path("out"));
    world.sh("belay checkpoint; ln -f ../out/f hard; belay rollback 1 -y; test $(cat hard) = own");
    world.round_trip("rm -r d x y link; ln -s ../out d; ln -s ../out/f y; mkdir -p x/deep link; touch x/deep/f link/f");
    assert_eq!(state(&world.path("out")), outside);
}

#[test]
fn read_only_folders_are_restored_and_stay_read_only() {
    let world = World::empty();
    world.sh(
        "mkdir -p a/b gone; echo 1 | tee a/b/f >gone/f; chmod 555 a/b a gone; belay checkpoint",
    );
    let before = world.project();
    world.sh("chmod -R u+w .; rm -r gone; echo 2 >a/b/f; mkdir new; touch new/f a/g; chmod 555 new a a/b");
    world.run_bound_by_modes("belay rollback 1 -y").success();
    assert_eq!(world.project(), before);
    world.sh("chmod -R u+w .");
}

#[test]
fn ignored_files_survive_any_number_of_rollbacks() {
    for again in ["$first", "1"] {
        let world = World::with_repository();
        let left = world.sh(&format!(
            "first=$(belay checkpoint | cut -d' ' -f3); echo data/ >.gitignore; mkdir data; echo kept >data/x
             for to in $first {again} $first; do belay rollback $to -y >/dev/null; done; cat data/x"
        ));
        assert_eq!(left, "kept\n");
    }
}

#[test]
fn what_was_ignored_then_is_not_taken_for_new() {
    let world = World::with_repository();
    world.sh("echo .env >.gitignore; echo priv >.git/info/exclude; mkdir v; echo '*' >v/.gitignore
              belay checkpoint; touch .env priv v/lib; rm .gitignore .git/info/exclude v/.gitignore");
    let rolled = world.run("belay rollback 1 -y; ls .env priv v/lib .gitignore");
    rolled.success().stderr(contains(".env is left alone"));
}

#[test]
fn ignored_files_in_the_way_are_saved_first() {
    let world = World::with_repository();
    world.sh("echo '*.db' >.gitignore; echo 1 | tee x >cfg");
    world.round_trip("rm x; mkdir x; echo mine | tee x/y x/k.db >cfg; echo cfg >>.gitignore");
}

#[test]
fn what_cannot_be_saved_is_not_replaced() {
    let world = World::empty();
    world.sh("echo 1 | tee a p >x; belay checkpoint; echo 2 >a; rm x p; git init -q x; touch x/f; mkfifo p q");
    let rolled = world.run("belay rollback 1 -y").code(1);
    rolled
        .stderr(contains("x/.git belongs to git"))
        .stderr(contains("p is a socket, pipe"));
    assert_eq!(
        world.sh("ls x/.git/HEAD x/f >/dev/null; test -p p; test -p q; cat a"),
        "1\n"
    );
}

#[test]
fn a_folder_stays_while_it_holds_something_ignored() {
    let world = World::empty();
    world.sh("echo '*.o' >.gitignore; belay checkpoint; mkdir -p d/e/f; touch d/e/a.c d/e/a.o; belay rollback 1 -y");
    assert_eq!(world.sh("find d"), "d\nd/e\nd/e/a.o\n");
}

#[test]
fn no_file_is_touched_unless_the_present_can_be_saved() {
    let world = World::empty();
    world.sh("echo 1 >a; belay checkpoint; echo 2 | tee a >mine");
    let before = world.project();
    for part in ["", "objects", "refs", "belay/trees"] {
        world.sh(&format!(
            "chmod -R a-w $BELAY_HOME/store/{part}; echo {part} >>../note"
        ));
        let rolled = world.run_bound_by_modes("belay rollback 1 -y").code(1);
        rolled.stderr(contains("No file was changed"));
        world.run_bound_by_modes("belay checkpoint").code(1);
        assert_eq!(world.project(), before);
        world.sh("chmod -R u+w $BELAY_HOME");
    }
}

#[test]
fn head_index_and_stash_stay_as_they_are() {
    let world = World::with_repository();
    world.sh("belay checkpoint; echo 1 >a; git add a; git commit -qm a; echo 2 >a; git stash -q; echo 3 >a; git add a");
    let git = state(&world.path("repo/.git"));
    world.sh("belay rollback 1 -y; test ! -e a");
    assert_eq!(state(&world.path("repo/.git")), git);
}

#[test]
fn only_the_chosen_paths_are_restored() {
    let world = World::with_repository();
    world.sh("mkdir front back; echo 1 | tee front/{a,same} back/f 'f[1]' f1 >front2; touch -t 202001010000 front/same ../then
              belay checkpoint; echo 2 | tee front/{a,new} back/{f,new} 'f[1]' f1 >front2; chmod 700 back
              ln -s repo ../link; cd back; belay rollback 1 ../front/ \"$WORLD/link/f[1]\" new -y
              cd ..; test ! front/same -nt ../then");
    let left = world.sh("LC_ALL=C grep -r . back front front2 f1 'f[1]' | LC_ALL=C sort");
    assert_eq!(
        left,
        "back/f:2\nf1:2\nf[1]:1\nfront/a:1\nfront/same:1\nfront2:2\n"
    );
    assert_eq!(
        world.project()[std::path::Path::new("back")],
        super::Held::Folder(0o700)
    );
}

#[test]
fn a_chosen_path_gets_its_folders_back_and_nothing_else_in_them() {
    let world = World::empty();
    world.sh("mkdir -p d/e ../out; touch d/e/{f,g} d/h; belay checkpoint; rm -r d; ln -s ../out d; belay rollback 1 d/e/f -y");
    assert_eq!(world.sh("find d; ls ../out"), "d\nd/e\nd/e/f\n");
}

#[test]
fn a_path_that_cannot_be_meant_is_an_error() {
    let world = World::empty();
    world.sh("echo .env >.gitignore; touch a .env; belay checkpoint; echo 2 >a");
    let before = world.project();
    world
        .run("belay rollback 1 a typo -y")
        .code(1)
        .stderr(contains("typo is neither"));
    world
        .run("belay rollback 1 .env -y")
        .code(1)
        .stderr(contains(".env is ignored"));
    world
        .run("belay rollback 1 ../home -y")
        .code(2)
        .stderr(contains("is outside"));
    world.run("belay rollback 1 '' -y").code(2);
    assert_eq!(world.project(), before);
}

#[test]
fn each_working_tree_has_its_own_history() {
    let world = World::with_repository();
    world.sh("git clone -q . ../clone; git worktree add -q ../linked; belay checkpoint");
    let id = &world.checkpoint_field("id")[0];
    for tree in ["clone", "linked"] {
        let foreign = world.run(&format!(
            "cd ../{tree}; belay checkpoint; echo 2 >README.md; belay rollback {id} -y"
        ));
        foreign.code(1).stderr(contains("has no checkpoint"));
        world.sh(&format!(
            "cd ../{tree}; belay rollback 1 -y; git diff --exit-code"
        ));
    }
    assert_eq!(world.checkpoint_messages().len(), 1);
}

#[test]
fn a_deleted_project_comes_back_in_an_empty_folder() {
    let world = World::with_repository();
    world.sh("belay checkpoint; cd ..; rm -rf repo; mkdir repo; cd repo; belay rollback 1 -y");
    assert_eq!(world.sh("cat README.md"), "hello\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_restored_file_keeps_its_attributes_even_if_it_is_read_only() {
    let world = World::empty();
    world.sh("echo one >f; chmod 444 f; belay checkpoint; chmod 644 f; echo two >f");
    let (file, flags) = (world.path("repo/f"), rustix::fs::XattrFlags::empty());
    rustix::fs::setxattr(&file, "user.tag", b"green", flags).unwrap();
    world.run_bound_by_modes("belay rollback 1 -y").success();
    let mut value = [0; 5];
    rustix::fs::getxattr(&file, "user.tag", &mut value[..]).unwrap();
    assert_eq!((&value, &*world.sh("cat f")), (b"green", "one\n"));
}
