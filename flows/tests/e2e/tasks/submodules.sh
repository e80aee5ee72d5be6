# Commits made in a task's submodules outlive the task.
# shellcheck shell=bash
# shellcheck disable=SC2016 # Hooks, filters and inner shells expand their own variables.
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

test_commits_in_a_submodule_survive() {
  git config --global protocol.file.allow always
  git clone -q . ../lib
  git submodule -q add "$WORLD/lib"
  git commit -qm lib
  in_worktree
  git submodule -q update --init
  (
    cd lib
    commit f inside
    echo draft >g
  )
  cd "$REPO"
  belay drop t
  cd "$BELAY_HOME"/aside/*
  is "$(cat lib/g)" draft
  is "$(git --git-dir .git/modules/lib --work-tree . log -1 --format=%s)" inside
}

test_a_submodules_commit_that_lands_reaches_the_checkouts_submodule() {
  git config --global protocol.file.allow always
  git clone -q . ../lib
  git submodule -q add "$WORLD/lib"
  git commit -qm lib
  in_worktree
  git submodule -q update --init
  (
    cd lib
    commit f inside
  )
  cd "$REPO"
  land
  rm -r "$BELAY_HOME/aside"
  git submodule -q update
  is "$(cat lib/f)" inside
}

test_a_submodule_that_the_task_added_outlives_what_was_moved_aside() {
  git config --global protocol.file.allow always
  git clone -q . ../lib
  in_worktree
  git submodule -q add --name other "$WORLD/lib" cloned
  (
    cd cloned
    commit f cloned
  )
  git init -q made
  (
    cd made
    commit f made
  )
  git submodule -q add "$WORLD/nowhere" made
  git commit -qam libs
  cd "$REPO"
  land
  rm -rf "$BELAY_HOME/aside"
  git submodule -q update --init
  is "$(words cat cloned/f made/f)" "cloned made"
  is "$(dirty)" ""
}

lands_in_nested_submodule_after() {
  git config --global protocol.file.allow always
  git clone -q . ../lib
  git clone -q . ../inner
  (
    cd ../lib
    git submodule -q add "$WORLD/inner"
    git commit -qm inner
  )
  git submodule -q add "$WORLD/lib"
  git commit -qm lib
  eval "$1"
  in_worktree
  git submodule -q update --init --recursive
  (
    cd lib/inner
    commit f deep
  )
  git -C lib commit -qam bump
  cd "$REPO"
  land
  rm -rf "$BELAY_HOME/aside"
  git submodule -q update --init --recursive
  is "$(cat lib/inner/f)" deep
}

test_a_commit_lands_in_a_nested_submodule_that_the_checkout_has() {
  lands_in_nested_submodule_after 'git submodule -q update --init --recursive'
}

test_a_commit_lands_in_a_nested_submodule_that_the_checkout_lacks() {
  lands_in_nested_submodule_after 'git submodule -q deinit lib; rm -rf .git/modules'
}

is_kept_after() {
  git config --global protocol.file.allow always
  git clone -q . ../lib
  git submodule -q add "$WORLD/lib"
  git commit -qm lib
  in_worktree
  git submodule -q update --init
  (
    cd lib
    commit f inside
  )
  made=$(git -C lib rev-parse HEAD)
  belay wip -m bump
  eval "$1"
  cd "$REPO"
  belay drop t
  test -n "$(git -C lib for-each-ref --contains "$made")"
}

test_a_commit_is_kept_though_its_submodule_has_moved_on() {
  is_kept_after 'git -C lib checkout -q HEAD~'
}

test_a_commit_is_kept_though_its_submodule_is_deinitialised() {
  is_kept_after 'git submodule -q deinit lib'
}

test_a_commit_is_kept_though_its_submodule_is_deleted() {
  is_kept_after 'rm -rf lib'
}

test_a_commit_is_kept_though_its_submodule_is_gone_with_the_folder() {
  is_kept_after 'rm -rf "$TASK"'
}

test_a_submodules_lfs_files_go_with_its_commits() {
  git config --global protocol.file.allow always
  git clone -q . ../lib
  git submodule -q add "$WORLD/lib"
  git commit -qm lib
  in_worktree
  git submodule -q update --init
  # What Git LFS would write, so that the test runs without it.
  id=$(printf 'ab%.0s' {1..32})
  object=lfs/objects/ab/ab/$id
  (
    cd lib
    commit large "oid sha256:$id"
    cd "$(git rev-parse --git-dir)"
    mkdir -p "${object%/*}"
    echo picture >"$object"
  )
  cd "$REPO"
  land
  is "$(cat ".git/modules/lib/$object")" picture
}

# The task has lib checked out, and then main moves lib on.
a_base_that_updates_a_submodule() {
  git config --global protocol.file.allow always
  git clone -q . ../lib
  git submodule -q add "$WORLD/lib"
  git commit -qm lib
  in_worktree
  git submodule -q update --init
  commit a task
  update_the_submodule one
}
update_the_submodule() (
  cd "$REPO/lib"
  commit f "$1"
  git -C .. commit -qam "$1"
)

test_a_submodule_that_a_merge_left_behind_does_not_take_back_the_bases_update() {
  a_base_that_updates_a_submodule
  belay sync t
  update_the_submodule two
  belay sync t
  update_the_submodule three
  git rebase -q main
  cd "$REPO"
  exits 0 land
  said "Left uncommitted"
  is "$(committed)" a
}

test_a_submodule_that_was_left_behind_lands_once_it_is_staged() {
  a_base_that_updates_a_submodule
  belay sync t
  git add lib
  cd "$REPO"
  land
  is "$(committed)" "a lib"
}
