//! What a sandbox holds at the start, and what is left of it at the end.

use std::fs;
use std::sync::Arc;

use super::{HOST, Tidy, setup, sh, with_sandbox};
use crate::sandbox::{Body, Commit, Entry, Layout};

fn entry(path: &str, body: Body, mode: Option<u32>) -> Entry {
    Entry {
        path: path.into(),
        body,
        mode,
        age: None,
    }
}

fn text(path: &str, text: &str) -> Entry {
    entry(path, Body::Bytes(text.into()), None)
}

fn fixture(remote: bool, uncommitted: Vec<Entry>) -> Arc<Layout> {
    let first = vec![text("a", "one\n"), text(".gitignore", "*.log\n")];
    let second = vec![
        text("a", "two\r\n"),
        text("./deep/er/x.log", "ignored, and committed\n"),
        entry("run", Body::Bytes(b"true\n".into()), Some(0o755)),
        entry("link", Body::Link("a".into()), None),
    ];
    let commits = [("first", first), ("second", second)].map(|(message, files)| Commit {
        message: message.into(),
        files,
    });
    Arc::new(Layout {
        name: "sample".into(),
        commits: commits.into(),
        files: uncommitted,
        remote,
    })
}

#[test]
fn git_finds_a_copied_fixture_sound_and_clean() {
    let _tidy = Tidy;
    let fixture = fixture(false, Vec::new());
    let mut first = HOST.sandbox(&setup(Some(&fixture))).unwrap();
    sh(&mut first, "git commit -q --allow-empty -m third; rm a");
    let mut copy = HOST.sandbox(&setup(Some(&fixture))).unwrap();
    // Unlike `git status`, this trusts the index.
    sh(&mut copy, "git diff-index --quiet HEAD; git fsck --strict");
    assert_eq!(sh(&mut copy, "git log --format=%s main"), "second\nfirst");
    assert_eq!(
        sh(&mut copy, "git ls-tree -r HEAD | cut -c1-6,53-"),
        "100644\t.gitignore\n100644\ta\n100644\tdeep/er/x.log\n120000\tlink\n100755\trun"
    );
    sh(&mut copy, r"git show HEAD:a | cmp - <(printf 'two\r\n')");
}

#[test]
fn uncommitted_files_show_as_changes() {
    let _tidy = Tidy;
    let fixture = fixture(false, vec![text("a", "owt\r\n"), text("notes", "")]);
    let mut sandbox = HOST.sandbox(&setup(Some(&fixture))).unwrap();
    assert_eq!(sh(&mut sandbox, "git status --short"), " M a\n?? notes");
}

#[test]
fn each_copy_pushes_to_an_origin_of_its_own() {
    let _tidy = Tidy;
    let fixture = fixture(true, Vec::new());
    for _ in 0..2 {
        let mut sandbox = HOST.sandbox(&setup(Some(&fixture))).unwrap();
        let script = "git commit -q --allow-empty -m third; git push -q
            git -C ../origin.git rev-list --count main";
        assert_eq!(sh(&mut sandbox, script), "3");
    }
}

#[test]
fn a_fixture_that_cannot_be_made_is_named() {
    let _tidy = Tidy;
    let fixture = fixture(false, vec![text("a/b", "")]);
    let problem = HOST.sandbox(&setup(Some(&fixture))).err().unwrap();
    assert!(problem.message.contains("`sample`: a/b"), "{problem}");
}

#[test]
fn the_environment_is_built_from_nothing() {
    with_sandbox(|mut sandbox| {
        assert_eq!(
            sh(&mut sandbox, "compgen -e | sort | xargs"),
            "GIT_ATTR_NOSYSTEM GIT_CEILING_DIRECTORIES GIT_CONFIG_SYSTEM HOME LANG PATH \
             PROJECT PWD SANDBOX SHELL SHLVL TMPDIR TZ"
        );
        let script = "echo '[core]' >~/.gitconfig; git init -q; git commit -q --allow-empty -m a
            git config user.name Other; git commit -q --allow-empty -m b
            git log --format=%an main";
        assert_eq!(sh(&mut sandbox, script), "Other\nCanary");
    });
}

#[test]
fn removal_takes_read_only_folders_and_spares_what_links_point_to() {
    let outside = tempfile::tempdir().unwrap();
    fs::write(outside.path().join("mine"), "").unwrap();
    with_sandbox(|mut sandbox| {
        let link = format!("ln -s '{}' d/e/out", outside.path().display());
        let script = format!("mkdir -p d/e; {link}; chmod 0 d/e; chmod 555 d . ..");
        sh(&mut sandbox, &script);
        let root = sandbox.root().to_owned();
        drop(sandbox);
        assert_eq!(HOST.take_warnings(), []);
        assert!(!root.exists());
    });
    assert!(outside.path().join("mine").exists());
}

#[test]
fn a_kept_sandbox_stays() {
    with_sandbox(|mut sandbox| {
        sh(&mut sandbox, "touch evidence");
        let root = sandbox.keep();
        assert!(root.join("repo/evidence").exists());
        fs::remove_dir_all(&root).unwrap();
        let _ = fs::remove_dir(root.parent().unwrap());
    });
}
