# Tasks of a project that is moved, renamed or copied.
# shellcheck shell=bash
# shellcheck disable=SC2016 # Hooks, filters and inner shells expand their own variables.
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

test_a_task_follows_its_project_and_leaves_the_old_path_free() {
  in_worktree
  echo 1 >a
  belay wip -m a
  echo 2 >b
  OLD=$REPO
  REPO=$WORLD/new
  mv "$OLD" "$REPO"
  exits 3 belay wip -m b
  said "was moved"
  cd "$REPO"
  exits 0 belay status
  said "has followed"
  git clone -q . "$OLD"
  cd "$OLD"
  other=$(belay start t)
  not test "$other" = "$TASK"
  belay drop t
  land
  cd "$REPO"
  is "$(committed)" "a b"
  is "$(dirty)" ""
  not test -e "$TASK"
}

test_a_copy_takes_a_task_only_once_the_original_has_gone() {
  in_worktree
  echo 1 >a
  cp -R "$REPO" "$WORLD/copy"
  cd "$WORLD/copy"
  exits 1 belay land t -m a
  said "no task t"
  rm -rf "$REPO"
  belay land t -m a
  is "$(committed)" a
}

test_a_task_follows_after_git_has_repaired_its_worktree() {
  in_worktree
  echo 1 >a
  mv "$REPO" "$WORLD/new"
  REPO=$WORLD/new
  git -C "$REPO" worktree repair
  belay wip -m a
  land
  is "$(cat "$REPO/a")" 1
}

test_submodules_of_a_task_follow_too() {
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
  mkdir "$WORLD/deep"
  mv "$REPO" "$WORLD/deep"
  REPO=$WORLD/deep/repo
  cd "$REPO"
  land
  git submodule -q update
  is "$(cat lib/f)" inside
}

test_a_task_in_place_follows_and_still_knows_the_users_files() {
  needs_creation_times
  echo mine >mine
  in_place
  echo 1 >a
  belay wip -m a
  echo 2 >b
  cd ..
  mv "$REPO" new
  REPO=$WORLD/new
  cd new
  land
  is "$(subjects)" "landed baseline"
  is "$(committed)" "a b"
  is "$(dirty)" "?? mine"
  git worktree add -q ../linked
  cd ../linked
  belay start t --in-place
  echo 3 >c
  mv "$REPO" ../newer
  git -C ../newer worktree repair
  belay wip -m c
  is "$(committed)" c
}

test_a_stale_copy_leaves_the_task_to_the_project() {
  in_worktree
  cp -R "$REPO" "$WORLD/copy"
  echo 1 >a
  belay wip -m a
  mv "$REPO" "$WORLD/new"
  REPO=$WORLD/new
  cd "$WORLD/copy"
  exits 0 belay status
  said "lacks its last WIP"
  land
  is "$(cat "$REPO/a")" 1
}

test_a_new_clone_at_the_old_path_clears_no_worktree() {
  needs_creation_times
  in_worktree
  echo 1 >a
  cd "$WORLD"
  mv "$REPO" new
  git clone -q new "$REPO"
  cd "$REPO"
  for verb in start drop; do
    exits 1 belay $verb t
    said "another project"
  done
  REPO=$WORLD/new
  land
  is "$(cat "$REPO/a")" 1
}

test_a_task_follows_only_once_its_run_has_ended() {
  in_worktree
  belay run t -- sh -c 'echo 1 >a; mv "$REPO" "$WORLD/new"; cd "$WORLD/new"; belay status 2>"$ERR"'
  said "still running"
  REPO=$WORLD/new
  land
  is "$(cat "$REPO/a")" 1
}
