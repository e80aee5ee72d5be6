# What lands is exactly the task's work, whatever became of its base and its neighbours.
# shellcheck shell=bash
# shellcheck disable=SC2016 # Hooks, filters and inner shells expand their own variables.
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

test_the_tasks_own_commit_lands_though_the_base_had_it_and_lost_it() {
  in_worktree
  commit a task
  cd "$REPO"
  git merge -q belay/t
  git reset -q --hard HEAD~
  land
  is "$(committed)" a
}

test_what_the_base_lost_before_the_task_began_can_be_merged_on_purpose() {
  commit feature feature
  git branch feature
  git reset -q --hard HEAD~
  in_worktree
  git merge -q feature
  cd "$REPO"
  land
  is "$(committed)" feature
}

test_a_lost_commit_that_a_rebase_copied_on_top_of_the_tasks_stays_out() {
  in_worktree
  commit a first
  (
    cd "$REPO"
    commit regret regret
  )
  git merge -q --no-edit main
  commit b second
  (
    cd "$REPO"
    git reset -q --hard HEAD~
    commit m m
  )
  git rebase -q main
  test -e regret
  is "$(words belay show t --stat | tr -s ' ' | cut -d' ' -f2,6)" "a b"
  belay sync t
  not test -e regret
  cd "$REPO"
  land
  is "$(committed)" "a b"
}

test_a_lost_commit_that_was_picked_on_purpose_lands() {
  in_worktree
  commit a a
  cd "$REPO"
  commit wanted wanted
  git reset -q --hard HEAD~
  git -C "$TASK" cherry-pick 'main@{1}'
  land
  is "$(committed)" "a wanted"
}

test_a_conflict_with_a_base_that_was_reset_is_resolved_by_sync() {
  commit README.md two
  in_worktree
  commit README.md three
  git -C "$REPO" reset -q --hard HEAD~
  refused conflict land
  said "belay sync t"
  exits 1 belay sync t
  git merge --abort
  refused conflict land
  exits 1 belay sync t
  commit README.md resolved
  exits 0 belay sync t
  said "already has"
  cd "$REPO"
  land
  is "$(subjects)" "landed baseline"
  is "$(cat README.md)" resolved
}

test_sync_overwrites_no_ignored_file_and_no_staged_version() {
  echo .cache >.git/info/exclude
  in_worktree
  (
    cd "$REPO"
    echo main >.cache
    git add -f .cache
    commit README.md main
  )
  echo mine >.cache
  refused user-changes belay sync t
  said .cache
  rm .cache
  echo staged >README.md
  git add README.md
  echo hello >README.md
  refused user-changes belay sync t
  said README.md
}

test_sync_merges_into_an_uncommitted_file_and_leaves_the_edit_uncommitted() {
  seq 20 >list
  git add list
  git commit -qm list
  in_worktree
  echo task >>list
  rm README.md
  (
    cd "$REPO"
    sed -i 1s/.*/main/ list
    git commit -qam main
  )
  belay sync t
  is "$(words sed -n '1p;$p' list)" "main task"
  is "$(dirty)" " D README.md  M list"
  is "$(subjects -1)" main
}

test_what_sync_brings_from_the_base_is_not_refused_as_the_tasks() {
  git config belay.maxFileSize 1k
  in_worktree
  commit README.md task
  (
    cd "$REPO"
    seq 2000 >big
    echo "$TOKEN" >old
    git add .
    commit README.md main
  )
  exits 1 belay sync t
  refused conflict belay wip -m markers
  git add README.md
  refused conflict belay wip -m markers
  echo both >README.md
  refused conflict belay wip -m part README.md
  belay wip -m both
  not git rev-parse -q --verify MERGE_HEAD
  cd "$REPO"
  land
  is "$(committed)" README.md
}

test_a_task_in_place_can_be_shown_and_has_nothing_to_sync() {
  echo mine >notes
  in_place
  echo 1 >a
  belay wip -m a
  echo 2 >b
  belay sync t
  is "$(belay show t | words grep '^+[^+]')" "+1 +2"
  belay status | grep '1 ahead, 0 behind, dirty'
}

test_a_task_on_top_of_wip_commits_lands_after_they_are_squashed() {
  in_place
  echo 1 >a
  belay wip -m a
  echo 2 >"$(belay start child)/b"
  echo 3 >a
  land
  belay land child -m child
  is "$(committed)" b
  is "$(cat a)" 3
}

test_a_dropped_parents_commits_outlast_its_child() {
  in_worktree
  commit a amended-away
  child=$(belay start child)
  echo other >a
  git commit -qa --amend -m other
  cd "$REPO"
  belay drop t
  echo 1 >"$child/b"
  belay land child -m child
  is "$(committed)" b
  is "$(git log --glob=refs/belay --format=%s | words sort)" "amended-away baseline other"
}

test_a_rebase_that_lost_nothing_leaves_no_ref() {
  in_worktree
  commit a a
  (
    cd "$REPO"
    commit m m
  )
  git rebase -q main
  cd "$REPO"
  land
  is "$(subjects --all)" "landed m baseline"
}

test_a_task_that_gets_the_tree_back_takes_later_edits_and_no_earlier_ones() {
  in_place
  echo 1 >a
  belay start u --in-place
  echo 2 >b
  belay drop u
  echo 3 >c
  land
  is "$(committed)" "a c"
  is "$(dirty)" "?? b"
}

test_a_hook_sees_the_changes_of_the_wip_commits_that_are_squashed() {
  in_place
  echo 1 >a
  belay wip -m a
  echo 2 >b
  hook .git/hooks/pre-commit '{ git branch --show-current; git diff --cached --name-only; } >"$WORLD/seen"'
  land
  is "$(words cat ../seen)" "topic a b"
  is "$(git for-each-ref | grep -c .)" 2
}

test_each_hook_of_a_landing_runs_once_and_may_reword_the_message() {
  for name in pre-commit prepare-commit-msg post-commit post-merge; do hook ".git/hooks/$name" "echo $name >>\"\$WORLD/seen\""; done
  hook .git/hooks/commit-msg 'sed -i "1s/^/T-1 /" "$1"'
  in_worktree
  echo 1 >a
  cd "$REPO"
  land
  is "$(words cat ../seen)" "pre-commit prepare-commit-msg post-commit post-merge"
  is "$(subjects -1)" "T-1 landed"
}

test_a_check_that_commits_moves_no_branch() {
  git config belay.check 'touch junk; git add junk; git commit -qm junk; git reset -q --soft HEAD~'
  in_worktree
  echo 1 >a
  cd "$REPO"
  land
  is "$(subjects --all)" "landed baseline"
  is "$(committed)" a
}

test_a_check_cannot_write_through_the_tasks_link_to_the_users_files() {
  commit .gitignore deps
  mkdir deps
  echo mine >deps/lib
  ln -s ../README.md deps/link
  in_worktree
  ln -s "$REPO/deps" deps
  echo task >README.md
  cd "$REPO"
  git config belay.check 'grep task deps/link && grep mine deps/lib && echo check >deps/lib'
  land
  is "$(cat deps/lib)" mine
}

test_hooks_see_the_branch_in_a_reftable_and_on_a_first_commit() {
  git init -qb first --object-format=sha256 --ref-format=reftable ../new
  cd ../new
  hook .git/hooks/pre-commit 'test "$(git branch --show-current)" = first'
  belay run t -- touch a
  belay land t -m a
  touch "$(belay start u)/b"
  belay land u -m b
  is "$(subjects --all)" "b a"
  is "$(dirty)" ""
}

test_what_the_user_staged_stays_theirs_when_an_autostash_unstages_it() {
  in_place
  echo mine >>README.md
  git add README.md
  echo 1 >a
  belay wip -m a
  git rebase -q --autostash --force-rebase main
  land
  is "$(committed)" a
  is "$(dirty)" " M README.md"
}

test_the_tasks_commit_lands_though_the_base_picked_it_and_lost_the_copy() {
  in_worktree
  echo 1 >a
  belay wip -m a
  commit b by-hand
  cd "$REPO"
  commit m mine
  git cherry-pick ..belay/t
  git reset -q --hard HEAD~2
  is "$(belay show t | words grep '^+++')" "+++ b/a +++ b/b"
  git -C "$TASK" rebase -q main
  land
  is "$(committed)" "a b"
}

test_a_lost_commit_that_the_task_amended_is_neither_landed_nor_left_out() {
  commit a regret
  for path in a b; do
    in_worktree
    echo work >>$path
    git add $path
    git commit -q --amend --no-edit
    cd "$REPO"
    git reset -q --hard HEAD~
    refused conflict land
    said "reword it"
    belay drop t
    git reset -q --hard 'HEAD@{1}'
  done
}

# A formatter that fixes a and then fails, as those of pre-commit do.
a_fixing_hook() { hook .git/hooks/pre-commit 'grep -q fixed a || { echo fixed >>a; exit 1; }'; }

test_what_a_hook_fixes_between_two_runs_stays_the_tasks() {
  git switch -qc topic
  a_fixing_hook
  for command in "wip" "land t"; do
    belay run t -- sh -c "echo $command >a"
    # shellcheck disable=SC2086
    exits 3 belay $command -m first
    belay run t -- sh -c 'echo more >>a'
    land
    is "$(dirty)" ""
  done
}

test_what_the_user_stashes_for_a_run_is_still_theirs_when_it_comes_back() {
  git switch -qc topic
  echo mine >>README.md
  belay run t -- sh -c 'echo 1 >a'
  git stash -q
  belay run t -- sh -c 'echo 2 >b'
  git stash pop -q
  land
  is "$(committed)" "a b"
  is "$(dirty)" " M README.md"
}

test_two_tasks_commits_of_one_second_are_told_apart_after_a_rebase() {
  export GIT_AUTHOR_DATE='2020-01-01 00:00 +0000'
  git switch -qc topic
  for name in s t; do
    belay run $name -- sh -c "echo 1 >$name"
    belay wip -m same
  done
  git switch -q main
  commit m m
  git rebase -q main topic
  land
  is "$(committed)" t
}

test_what_a_sparse_checkout_leaves_out_of_a_sync_is_no_deletion() {
  mkdir in out
  commit in/f 1
  commit out/both "$(seq 9)"
  for index in --sparse-index --no-sparse-index; do
    in_worktree
    git sparse-checkout set $index in
    mkdir out
    echo task >"out/task$index"
    git show HEAD:out/both | sed '1s/$/ task/' >out/both
    (
      cd "$REPO"
      sed -i '9s/$/ base/' out/both
      git add out
      commit "out/base$index" base
    )
    belay sync t
    is "$(dirty)" " M out/both ?? out/task$index"
    not test -e "out/base$index"
    cd "$REPO"
    land
    is "$(committed)" "out/both out/task$index"
  done
  is "$(words sed -n '1p; 9p' out/both)" "1 task task 9 base base"
}

test_a_conflict_outside_a_sparse_checkout_is_written_for_resolving() {
  mkdir in out
  commit in/f 1
  commit out/f 1
  in_worktree
  commit out/f task
  git sparse-checkout set in
  (
    cd "$REPO"
    commit out/f base
  )
  exits 1 belay sync t
  is "$(words grep -v '^[<=>]' out/f)" "task base"
}

test_a_staged_file_is_not_pushed_out_of_the_index_by_a_folder_or_its_parent() {
  in_worktree
  mkdir d
  commit d/x task
  cd "$REPO"
  echo mine >d
  git add d
  rm d
  refused user-changes land
  git rm -q --cached d
  git switch -qc topic
  mkdir e
  echo mine >e/x
  git add e
  rm -r e
  belay run u -- sh -c 'echo task >e'
  refused user-changes belay wip -m e
}

test_a_split_index_keeps_its_shared_half() {
  git config core.splitIndex true
  git config splitIndex.maxPercentChange 0
  git config splitIndex.sharedIndexExpire now
  echo mine >m
  git add m
  in_worktree
  echo 1 >a
  belay wip -m a
  cd "$REPO"
  land
  is "$(dirty)" "A  m"
}
