# What the user does between a kill and the next belay command is theirs, and stops no recovery.
# shellcheck shell=bash
# shellcheck disable=SC2016 # Hooks, filters and inner shells expand their own variables.
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

# Runs belay, and kills it at the first call of git that matches a pattern: `before` or `after` it.
killed() {
  hook "$WORLD/bin/git" "case \"\$*\" in $2)
      [ $1 = before ] || '$(command -v git)' \"\$@\"
      kill -9 \$PPID; exit 1
    esac
    exec '$(command -v git)' \"\$@\""
  PATH=$WORLD/bin:$PATH exits 137 belay "${@:3}"
}
MOVE='update-ref\ -m*'
unlock() { rm "$(git rev-parse --git-path index.lock)"; }

a_task_that_adds_a_line() {
  commit a "$(seq 3)"
  in_worktree
  commit a "$(seq 4)"
  cd "$REPO"
}

test_lines_that_the_user_deletes_at_the_end_of_a_file_stay_deleted() {
  a_task_that_adds_a_line
  killed before '*read-tree\ -m*' land t -m landed
  sed -i '$d' a
  belay status
  is "$(words cat a)" "1 2"
}

test_a_landing_stages_nothing_on_the_branch_that_the_user_switched_to() {
  a_task_that_adds_a_line
  git branch other
  killed after "$MOVE" land t -m landed
  unlock
  git switch -qf other
  exits 0 belay status
  said Finished
  is "$(dirty)" ""
  is "$(git log -1 --format=%s main)" landed
}

test_a_landing_that_the_user_resets_away_is_kept() {
  a_task_that_adds_a_line
  killed after "$MOVE" land t -m landed
  unlock
  git reset -q --hard HEAD~2
  exits 0 belay status
  said Finished
  is "$(dirty)" ""
  is "$(words git show "$(git for-each-ref --format='%(refname)' refs/belay):a")" "1 2 3 4"
}

test_a_commit_of_the_old_index_is_said_to_take_the_landing_back() {
  a_task_that_adds_a_line
  killed after "$MOVE" land t -m landed
  unlock
  commit m mine
  exits 0 belay status
  said "took back"
  is "$(words cat a)" "1 2 3 4"
}

test_an_uncommitted_file_comes_back_from_a_sync_whose_lock_was_removed() {
  in_worktree
  echo task >README.md
  (
    cd "$REPO"
    commit README.md base
  )
  killed after '*read-tree\ -m*' sync t
  unlock
  exits 0 belay status
  said Undid
  is "$(cat README.md)" task
}

test_a_landing_is_undone_though_git_has_collected_its_commit() {
  a_task_that_adds_a_line
  echo uncommitted >"$TASK/b"
  killed before "$MOVE" land t -m landed
  git gc -q --prune=now
  exits 0 belay status
  said Undid
  is "$(dirty)" ""
  land
  is "$(committed)" "a b"
}

test_a_landing_is_finished_though_git_has_collected_the_tasks_tree() {
  a_task_that_adds_a_line
  echo uncommitted >"$TASK/b"
  commit m mine
  killed after "$MOVE" land t -m landed
  git gc -q --prune=now
  exits 0 belay status
  said Finished
  is "$(dirty)" ""
  not test -e "$TASK"
}

test_a_killed_landing_removes_no_file_from_outside_a_sparse_checkout() {
  a_task_that_adds_a_line
  git sparse-checkout set in
  mkdir out
  echo mine >out/m
  git add --sparse out/m
  killed before "$MOVE" land t -m landed
  belay status
  is "$(dirty)" "A  out/m"
  land
  is "$(words cat a out/m)" "1 2 3 4 mine"
  is "$(dirty)" "A  out/m"
}
