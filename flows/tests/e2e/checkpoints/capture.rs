//! What a checkpoint holds.

use predicates::str::contains;

use super::{SETTLE, many_files, noise, state};
use crate::support::World;

impl World {
    /// Takes a checkpoint and lists its files with plain git.
    fn captured(&self, folder: &str) -> Vec<String> {
        let list = "git --git-dir=$BELAY_HOME/store ls-tree -r --name-only";
        let listed = self.sh(&format!(
            "cd {folder}; {list} $(belay checkpoint | awk '{{print $NF}}')"
        ));
        listed.lines().map(String::from).collect()
    }
}

#[test]
fn the_repository_is_not_written_to() {
    let world = World::with_repository();
    world.sh("echo more >>README.md; echo new >staged; git add staged");
    let before = world.project();
    world.sh("belay checkpoint; belay diff 1; belay status; belay prune");
    assert_eq!(world.project(), before);
}

#[test]
fn nested_repositories_are_captured_and_their_git_folders_left_alone() {
    let world = World::with_repository();
    world.sh(
        "git init -q sub; cd sub; echo 1 >f; git add f; git commit -qm f; cd ..
              git init -q unborn; echo 1 >unborn/g; mkdir d; echo 1 >d/h",
    );
    world.round_trip("echo 2 | tee sub/f unborn/g README.md");
    world.sh("git init -q d");
    assert_eq!(
        world.captured("."),
        ["README.md", "d/h", "sub/f", "unborn/g"]
    );
}

#[test]
fn a_nested_repository_goes_by_its_own_rules() {
    let world = World::with_repository();
    world.sh(
        "echo '*.log' >.gitignore; git init -q sub; echo priv >sub/.git/info/exclude
              touch a.log sub/a.log sub/priv",
    );
    assert_eq!(
        world.captured("."),
        [".gitignore", "README.md", "sub/a.log"]
    );
}

#[test]
fn an_edit_of_the_same_size_and_time_is_seen() {
    for pause in ["true", SETTLE] {
        let world = World::with_repository();
        let write =
            |text| format!("echo {text} >a; touch -t 202001010000 a; {pause}; belay checkpoint");
        world.sh(&format!(
            "git config core.ignoreStat true; {}; {}",
            write("aaa"),
            write("bbb")
        ));
        assert_eq!(
            world.sh("rm a; belay rollback 1 -y >/dev/null; cat a"),
            "bbb\n"
        );
    }
}

#[test]
fn odd_names_and_bytes_come_back() {
    let world = World::with_repository();
    world.sh(r#"echo '* text=auto eol=crlf ident' >.gitattributes; printf 'a\r\nb\n$Id$' >mixed
                touch é.txt ./-n $'a\nb' 'c\x41' '"q" ' a.b a0 'git~1'; mkdir a; touch a/b
                touch $'\xff' 2>/dev/null || true; ln -s nowhere .gitmodules; chmod 600 ./*; chmod 700 a"#);
    world.round_trip("for f in ./*; do [ -d \"$f\" ] || echo x >\"$f\"; done; chmod 755 ./*");
}

#[test]
fn inherited_git_variables_and_settings_change_nothing() {
    let world = World::with_repository();
    world.sh("git clone -q . ../other; mkdir ~/hooks
              printf '#!/bin/sh\\ntouch ~/ran; exit 1' >~/hooks/reference-transaction; chmod +x ~/hooks/*
              git config --global core.hooksPath ~/hooks; git config --global commit.gpgSign true
              git config --global gpg.program false; echo mine >a");
    let other = state(&world.path("other"));
    world.sh("g=$WORLD/other/.git; unset GIT_AUTHOR_NAME GIT_COMMITTER_NAME
              export GIT_DIR=$g GIT_WORK_TREE=$g/.. GIT_INDEX_FILE=$g/index GIT_OBJECT_DIRECTORY=$g/objects
              belay checkpoint; rm a; belay rollback 1 -y; belay prune; test -e a; test ! -e ~/ran");
    assert_eq!(state(&world.path("other")), other);
    world.fsck_store();
}

#[test]
fn ignore_rules_are_gits() {
    let world = World::with_repository();
    world.sh(r#"printf '\357\273\277*.o\r\n!keep.o\n/top\nbuild/\n{a,b}\n\\#x\ndoc/**/*.tmp\nsp  \n[[:digit:]]*\nout/*\n!out/in\n' >.gitignore
                mkdir -p sub/build build/deep doc/a/b out/in ~/.config/git; printf '!x.o\nlocal' >sub/.gitignore
                echo priv >>.git/info/exclude; echo global >~/.config/git/ignore; ln -s sub build2; echo 'build2/' >>.gitignore
                touch x.o keep.o top sub/{top,x.o,y.o,local,build/f} build/{f,deep/kept,deep/not} a '{a,b}' '#x' \
                      doc/{1.txt,n.tmp,a/b/n.tmp} sp priv global local out/{f,in/f} forced.o
                git add -f forced.o build/deep/kept; git commit -qm forced; git worktree add -q ../linked; touch ../linked/priv"#);
    for folder in [".", "../linked"] {
        let listed = world.sh(&format!(
            "git -C {folder} ls-files -co --exclude-standard | LC_ALL=C sort"
        ));
        assert_eq!(world.captured(folder), Vec::from_iter(listed.lines()));
    }
}

#[test]
fn a_change_of_rules_or_index_outdates_the_stat_cache() {
    let world = World::with_repository();
    world.sh("mkdir d; echo 1 >d/a; echo a >.git/info/exclude");
    let holds_after = |script| {
        world.sh(&format!("{SETTLE}; belay checkpoint; {script}"));
        world.captured(".").contains(&"d/a".into())
    };
    assert!(!holds_after("true"));
    assert!(holds_after("git add -f d/a"));
    assert!(!holds_after("git rm -q --cached d/a"));
    assert!(holds_after("echo >.git/info/exclude"));
    assert!(!holds_after("echo d/ >.gitignore"));
}

#[test]
fn tracked_files_are_found_in_every_kind_of_index() {
    for (init, update) in [
        ("", "--index-version 4"),
        ("", "--split-index"),
        ("--object-format=sha256", "--refresh"),
    ] {
        let world = World::empty();
        world.sh(&format!("git init -q {init}; echo '*' >.gitignore; touch a b; git add -f a; git update-index {update}"));
        assert_eq!(world.captured("."), ["a"], "{init} {update}");
    }
}

#[test]
fn only_a_real_change_makes_a_checkpoint() {
    let world = World::with_repository();
    world.sh("echo '*.pyc' >.gitignore; belay checkpoint -m first
              touch README.md; mkdir cache .venv; touch cache/a.pyc; echo '*' >.venv/.gitignore; mkfifo pipe
              belay checkpoint -m nothing; chmod 600 README.md; belay checkpoint -m mode");
    assert_eq!(world.checkpoint_messages(), ["mode", "first"]);
}

#[test]
fn projects_share_content() {
    let world = World::empty();
    world.sh(&format!(
        "{}; for n in $(seq 70); do {}; done; belay checkpoint",
        noise("big", 500),
        noise("f$n", 8)
    ));
    let one = world.store_size();
    world.sh("cp -R . ../copy; cd ../copy; belay checkpoint");
    assert!(world.store_size() < one + 100_000);
}

#[test]
fn packs_do_not_multiply_with_projects() {
    let world = World::empty();
    world.sh(&format!(
        "for p in $(seq 12); do mkdir ../$p; cd ../$p; {}; belay checkpoint; done",
        many_files("$p")
    ));
    assert!(
        world
            .sh("ls $BELAY_HOME/store/objects/pack/*.pack")
            .lines()
            .count()
            <= 8
    );
    assert_eq!(
        world.sh("cd ../1; rm f7; belay rollback 1 -y >/dev/null; cat f7"),
        "1 7\n"
    );
    world.fsck_store();
}

#[test]
fn the_home_folder_and_the_root_are_errors() {
    let world = World::empty();
    let refused = |script| world.run(script).code(1).stderr(contains("would hold"));
    refused("cd; belay checkpoint");
    refused("cd; git init -q; mkdir notes; cd notes; belay checkpoint");
    refused("cd $BELAY_HOME; belay checkpoint");
    refused("cd /; belay checkpoint");
    assert!(!world.path("belay/store").exists());
}

#[test]
fn a_store_inside_the_tree_is_left_out() {
    let world = World::empty();
    let log = world.sh(
        "export BELAY_HOME=$PWD/.belay; touch a; belay checkpoint; belay checkpoint
                        rm a; belay rollback 1 -y; belay prune; test -e a",
    );
    assert!(log.contains("nothing changed"), "{log}");
}

#[test]
fn an_unreadable_file_is_named_and_never_replaced() {
    let world = World::empty();
    world.sh("echo 1 | tee a later >locked; mkdir shut; touch shut/f; chmod 0 locked shut");
    let taken = world.run_bound_by_modes("belay checkpoint").success();
    taken
        .stderr(contains("locked cannot be read"))
        .stderr(contains("shut cannot be read"));
    world.sh("chmod 700 locked shut; echo 2 | tee a >later; chmod 0 later");
    let rolled = world.run_bound_by_modes("belay rollback 1 -y").code(1);
    rolled.stderr(contains("later cannot be read"));
    assert_eq!(
        world.sh("chmod 600 later; cat a later locked shut/f"),
        "1\n2\n1\n"
    );
}

#[test]
fn a_projects_odd_submodule_settings_are_no_fault_in_the_store() {
    let world = World::empty();
    world.sh("git config -f .gitmodules submodule.a.update '!make'; belay checkpoint");
    world.fsck_store();
}
