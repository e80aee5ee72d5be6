//! Commits made in a task's submodules outlive the task.

use super::story;

#[test]
fn commits_in_a_submodule_survive() {
    story(
        r#"git config --global protocol.file.allow always; git clone -q . ../lib
        git submodule -q add "$WORLD/lib"; git commit -qm lib; in_worktree
        git submodule -q update --init; (cd lib; commit f inside; echo draft >g); cd "$REPO"
        belay drop t; cd "$BELAY_HOME"/aside/*; is "$(cat lib/g)" draft
        is "$(git --git-dir .git/modules/lib --work-tree . log -1 --format=%s)" inside"#,
    );
}

#[test]
fn a_submodules_commit_that_lands_reaches_the_checkouts_submodule() {
    story(
        r#"git config --global protocol.file.allow always; git clone -q . ../lib
        git submodule -q add "$WORLD/lib"; git commit -qm lib; in_worktree
        git submodule -q update --init; (cd lib; commit f inside); cd "$REPO"; land
        rm -r "$BELAY_HOME/aside"; git submodule -q update; is "$(cat lib/f)" inside"#,
    );
}

#[test]
fn a_submodule_that_the_task_added_outlives_what_was_moved_aside() {
    story(
        r#"git config --global protocol.file.allow always; git clone -q . ../lib; in_worktree
        git submodule -q add --name other "$WORLD/lib" cloned; (cd cloned; commit f cloned)
        git init -q made; (cd made; commit f made); git submodule -q add "$WORLD/nowhere" made
        git commit -qam libs; cd "$REPO"; land; rm -rf "$BELAY_HOME/aside"
        git submodule -q update --init; is "$(words cat cloned/f made/f)" "cloned made"; is "$(dirty)" """#,
    );
}

#[test]
fn a_commit_in_a_nested_submodule_lands_whether_or_not_the_checkout_has_it() {
    for prepare in [
        "git submodule -q update --init --recursive",
        "git submodule -q deinit lib; rm -rf .git/modules",
    ] {
        story(&format!(
            r#"git config --global protocol.file.allow always; git clone -q . ../lib; git clone -q . ../inner
            (cd ../lib; git submodule -q add "$WORLD/inner"; git commit -qm inner)
            git submodule -q add "$WORLD/lib"; git commit -qm lib; {prepare}; in_worktree
            git submodule -q update --init --recursive; (cd lib/inner; commit f deep); git -C lib commit -qam bump
            cd "$REPO"; land; rm -rf "$BELAY_HOME/aside"
            git submodule -q update --init --recursive; is "$(cat lib/inner/f)" deep"#
        ));
    }
}

#[test]
fn a_commit_is_kept_though_its_submodule_has_moved_on_or_gone() {
    for leave in [
        "git -C lib checkout -q HEAD~",
        "git submodule -q deinit lib",
        "rm -rf lib",
        r#"rm -rf "$TASK""#,
    ] {
        story(&format!(
            r#"git config --global protocol.file.allow always; git clone -q . ../lib
            git submodule -q add "$WORLD/lib"; git commit -qm lib; in_worktree
            git submodule -q update --init; (cd lib; commit f inside); made=$(git -C lib rev-parse HEAD)
            belay wip -m bump; {leave}; cd "$REPO"; belay drop t
            test -n "$(git -C lib for-each-ref --contains $made)""#
        ));
    }
}
