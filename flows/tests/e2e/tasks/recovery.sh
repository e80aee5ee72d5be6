# Commands that are cut short, in ways that the model does not draw, and what an earlier belay left.
# shellcheck shell=bash
# shellcheck disable=SC2016 # Hooks, filters and inner shells expand their own variables.
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

# Lands the task t, which changes a and z, and is killed once it has written a to the checkout.
killed_between_two_files() {
  commit .gitattributes 'z filter=slow'
  commit a old
  commit z old
  in_worktree
  echo new | tee a z
  cd "$REPO"
  git config filter.slow.smudge 'grep -q new a && kill -9 $(cut -d" " -f4 /proc/$PPID/stat) && exit 1; cat'
  git config filter.slow.clean cat
  git config filter.slow.required true
  exits 137 land
  git config filter.slow.smudge cat
  is "$(cat a)" new
}

test_a_file_that_the_user_edits_after_the_kill_is_not_put_back() {
  killed_between_two_files
  echo mine >>a
  exits 0 belay status
  said "edited meanwhile"
  is "$(words cat a z)" "new mine old"
  is "$(dirty)" " M a"
}

test_a_landing_is_undone_though_the_user_removed_its_lock() {
  killed_between_two_files
  rm .git/index.lock
  commit m mine
  land
  is "$(committed)" "a z"
  is "$(dirty)" ""
}

test_a_landing_is_undone_though_the_project_has_moved() {
  killed_between_two_files
  mv "$REPO" "$WORLD/new"
  REPO=$WORLD/new
  cd "$REPO"
  exits 0 land
  said Undid
  is "$(committed)" "a z"
  is "$(dirty)" ""
}

test_an_agents_hook_settles_a_landing_before_its_checkpoint() {
  killed_between_two_files
  printf '{"hook_event_name":"PreToolUse","cwd":"%s","tool_name":"Bash"}' "$REPO" | belay hook claude
  is "$(dirty)" ""
  is "$(belay diff 1)" ""
}

test_a_start_that_fails_leaves_nothing() {
  commit .gitattributes 'README.md filter=down'
  git config filter.down.smudge false
  git config filter.down.clean cat
  git config filter.down.required true
  before=$(state)
  exits 1 belay start t
  is "$(state)" "$before"
  not test -e "$BELAY_HOME/aside"
  git config filter.down.smudge cat
  in_worktree
  is "$(dirty)" ""
}

test_a_worktree_that_never_got_its_files_is_not_landed_as_deletions() {
  in_worktree
  rm "$(git rev-parse --git-path index)" README.md
  cd "$REPO"
  exits 1 land
  said "belay start t"
  is "$(cat "$(belay start t)/README.md")" hello
}

test_a_locked_worktree_stops_land_and_drop_before_they_change_anything() {
  in_worktree
  echo 1 >a
  cd "$REPO"
  git worktree lock "$TASK"
  before=$(state)
  exits 1 land
  said unlock
  exits 1 belay drop t
  is "$(state)" "$before"
}

test_files_that_cannot_be_judged_are_all_put_aside() {
  commit .gitattributes 'a filter=down'
  git config filter.down.required true
  git config filter.down.smudge cat
  git config filter.down.clean 'case $(pwd -P) in */.leaving-*) exit 1; esac; cat'
  in_worktree
  echo 1 >a
  cd "$REPO"
  exits 0 land
  said "cannot tell"
  is "$(cat "$BELAY_HOME"/aside/*/folder/a)" 1
  is "$(committed)" a
}

test_a_clean_submodule_is_not_put_aside_but_a_file_in_it_is() {
  git config --global protocol.file.allow always
  git clone -q . ../lib
  git submodule -q add "$WORLD/lib"
  git commit -qm lib
  in_worktree
  git submodule -q update --init
  echo 1 >a
  echo draft >lib/draft
  cd "$REPO"
  land
  is "$(
    cd "$BELAY_HOME"/aside/*
    find . -type f
  )" ./lib/draft
}

test_a_mode_or_a_file_that_is_only_in_the_index_lands() {
  mkdir in out
  commit in/f 1
  commit out/f 1
  git config core.fileMode false
  in_worktree
  echo 2 >out/f
  git add out/f
  git update-index --chmod=+x README.md
  git sparse-checkout set in
  not test -e out
  cd "$REPO"
  land
  is "$(committed)" "README.md out/f"
  test -x README.md
}

test_a_bare_repository_is_called_one() {
  git clone -q --bare . ../bare
  cd ../bare
  exits 3 belay start t
  said "bare repository"
}

# Puts a record as b78e7de wrote it in the place of the task's own. Only paths and ids are filled in.
as_released() {
  local record
  record=$(echo "$BELAY_HOME"/tasks/*/t.json)
  sed -e "s|CHECKOUT|$REPO|; s|FOLDER|$PWD|; s|START|$(git rev-parse HEAD~)|" -e "s|WIP_ID|$(git rev-parse HEAD)|; s|WIP_TIME|$(git log -1 --format=%at)|" "${BASH_SOURCE%/*}/released/$1.json" >"$record"
}

test_a_released_record_of_a_worktree_task_opens() {
  commit regret regret
  in_worktree
  echo 1 >a
  belay wip -m a
  as_released worktree
  git -C "$REPO" reset -q --hard HEAD~
  belay status | grep '1 ahead, 0 behind, clean'
  is "$(belay start t)" "$TASK"
  echo 2 >b
  belay wip -m b
  cd "$REPO"
  land
  is "$(subjects --all)" "landed baseline"
  is "$(committed)" "a b"
}

test_a_released_record_of_a_task_in_place_opens() {
  git switch -qc topic
  echo mine >notes
  belay run t -- sh -c 'echo 1 >a'
  belay wip -m a
  as_released in-place
  echo 2 >b
  land
  is "$(subjects)" "landed baseline"
  is "$(committed)" "a b"
  is "$(dirty)" "?? notes"
}

test_released_records_of_two_tasks_in_place_keep_their_files_apart() {
  git switch -qc topic
  for name in t u v; do belay run $name -- sh -c "echo 1 >$name"; done
  for record in "$BELAY_HOME"/tasks/*/*.json; do
    grep -v '"displaced"' "$record" >"$WORLD/record"
    mv "$WORLD/record" "$record"
  done
  land
  is "$(committed)" t
  belay drop v
  belay land u -m u
  is "$(committed)" u
}
