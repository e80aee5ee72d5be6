# `belay land`.
# shellcheck shell=bash
# shellcheck disable=SC2016 # Hooks, filters and inner shells expand their own variables.
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

test_unrelated_changes_in_the_checkout_stay_as_they_are() {
  in_worktree
  echo 1 >a
  belay wip -m a
  echo 2 >b
  cd "$REPO"
  echo mine >>README.md
  git add README.md
  echo more >>README.md
  echo mine >notes
  land
  is "$(subjects --all)" "landed baseline"
  is "$(committed)" "a b"
  is "$(dirty)" "MM README.md ?? notes"
  not test -e "$TASK"
  is "$(git worktree list | grep -c .)" 1
}

test_a_moved_base_keeps_its_commits_and_a_conflict_changes_nothing() {
  in_worktree
  echo task >README.md
  belay wip -m a
  cd "$REPO"
  commit m m
  commit README.md main
  refused conflict land
  said README.md
  git reset -q --hard HEAD~
  land
  is "$(subjects)" "landed m baseline"
  is "$(words cat m README.md)" "m task"
}

test_a_conflict_that_was_merged_in_the_task_lands() {
  in_worktree
  commit README.md task
  (
    cd "$REPO"
    commit README.md main
    commit m m
  )
  not git merge -q main
  commit README.md both
  cd "$REPO"
  land
  is "$(committed)" README.md
  is "$(cat README.md)" both
}

test_a_commit_that_the_base_lost_does_not_come_back() {
  commit regret regret
  in_worktree
  echo 1 >a
  cd "$REPO"
  git reset -q --hard HEAD~
  land
  is "$(committed)" a
}

test_it_lands_on_the_recorded_branch_wherever_that_is_checked_out() {
  in_worktree
  echo 1 >a
  cd "$REPO"
  git switch -qc other
  land
  is "$(subjects)" baseline
  is "$(subjects main)" "landed baseline"
  not test -e a
  git switch -q main
  in_worktree
  echo 2 >a
  cd "$REPO"
  git switch -q other
  git worktree add -q ../second main
  echo mine >../second/a
  refused user-changes land
  git -C ../second checkout -q a
  land
  cd ../second
  is "$(cat a)" 2
  is "$(dirty)" ""
}

test_no_uncommitted_untracked_or_ignored_file_is_overwritten() {
  printf '*.db\n.env\n' >.git/info/exclude
  mkdir d
  commit d/f 1
  in_worktree
  rm -r d
  mkdir x
  for f in README.md new .env x/y d; do echo task >$f; done
  git add -f .env
  cd "$REPO"
  for f in new .env x d/k.db README.md; do
    echo mine >$f
    refused user-changes land
    said "  $f"
    rm $f
  done
  git checkout -q README.md
  git config belay.allowSecret .env
  land
  is "$(cat d)" task
}

test_checks_see_the_merged_result_and_the_tasks_ignored_files() {
  commit .gitignore deps/
  in_worktree
  echo 1 >a
  mkdir deps
  echo 1 >deps/lib
  cd "$REPO"
  commit m m
  git config belay.check 'echo both; ! { test -e a && test -e m; }'
  refused check-failed land
  said both
  git config belay.check 'test -e deps/lib && rm -r deps/ && touch junk'
  land
  is "$(committed)" a
  test -e "$BELAY_HOME"/aside/*/deps/lib
}

test_commits_off_the_tasks_branch_are_not_lost() {
  in_worktree
  commit a a
  git switch -q --detach
  commit b b
  refused detached-head land
  git switch -qc side main
  refused conflict land
}

test_a_base_that_is_being_rebased_is_left_alone() {
  commit m m
  in_worktree
  echo 1 >a
  cd "$REPO"
  not git rebase -q -x false HEAD~
  refused conflict land
}

test_several_tasks_land_at_once() {
  for n in a b c; do echo $n >"$(belay start $n)/$n"; done
  for n in a b c; do belay land $n -m $n & done
  wait
  is "$(git rev-list --count main)" 4
  is "$(words cat a b c)" "a b c"
  is "$(dirty)" ""
}

test_a_landing_that_was_killed_can_be_repeated() {
  in_worktree
  echo 1 >a
  cd "$REPO"
  git config belay.check 'kill -9 $PPID'
  exits 137 land
  git config belay.check true
  (
    cd "$TASK"
    belay land t -m landed
  )
  is "$(subjects --all)" "landed baseline"
  is "$(git worktree list | grep -c .)" 1
}

test_in_place_only_unpushed_wips_are_squashed() {
  git init -q --bare ../origin
  git remote add origin ../origin
  echo mine >staged
  git add staged
  in_place
  echo 1 >a
  belay wip -m a
  git push -q origin topic
  echo 2 >b
  belay wip -m b
  echo 3 >c
  belay wip -m c
  echo 4 >d
  land
  is "$(subjects)" "landed wip(agent): a baseline"
  is "$(committed)" "b c d"
  is "$(dirty)" "A  staged"
}

test_in_place_nobody_elses_commit_is_rewritten() {
  in_place
  echo 1 >a
  belay wip -m a
  commit m mine
  refused conflict land
  wip=$(git rev-parse HEAD~)
  git rebase -q --onto main "$wip"
  git cherry-pick "$wip"
  land
  is "$(subjects)" "landed mine baseline"
}

test_in_place_another_branch_may_be_checked_out() {
  in_place
  echo 1 >a
  belay wip -m a
  git switch -q main
  land
  is "$(subjects topic)" "landed baseline"
  is "$(subjects)" baseline
  is "$(dirty)" ""
}

test_a_repositorys_first_commit_can_be_landed() {
  git init -qb topic ../new
  cd ../new
  exits 1 belay start w
  belay start t --in-place
  echo 1 >a
  belay wip -m a
  echo 2 >b
  belay land t -m first
  is "$(subjects --all)" first
  is "$(committed)" "a b"
  is "$(dirty)" ""
}

test_an_edit_that_git_was_told_to_overlook_is_not_overwritten() {
  in_worktree
  echo task >README.md
  cd "$REPO"
  git update-index --skip-worktree README.md
  echo mine >README.md
  refused user-changes land
}

test_checks_see_submodules() {
  git clone -q . ../lib
  git -c protocol.file.allow=always submodule -q add "$WORLD/lib"
  git commit -qm lib
  in_place
  echo 1 >a
  git config belay.check 'test -e lib/README.md'
  land
  is "$(committed)" a
  is "$(dirty)" ""
}

test_a_checkout_that_git_lists_under_another_path_gets_the_files() {
  git init -q --separate-git-dir ../elsewhere
  in_worktree
  echo 1 >a
  cd "$REPO"
  land
  is "$(cat a)" 1
  is "$(dirty)" ""
  in_worktree
  echo 2 >a
  cd "$REPO"
  git switch -qc other
  git worktree add -q ../second main
  mv ../second ../moved
  refused conflict land
  cd ../moved
  belay land t -m again
  is "$(cat a)" 2
  is "$(dirty)" ""
}

test_merge_settings_do_not_change_what_lands() {
  git config branch.main.mergeOptions '-s ours'
  git config pull.twohead ours
  in_worktree
  echo 1 >a
  cd "$REPO"
  land
  is "$(subjects)" "landed baseline"
  is "$(cat a)" 1
}

test_a_large_file_is_refused_however_it_was_committed_unless_the_base_has_it() {
  seq 1000 >old
  git add old
  git commit -qm old
  git config belay.maxFileSize 1k
  in_worktree
  git mv old moved
  seq 2000 >big
  git add big
  git commit -qm big
  cd "$REPO"
  refused large-file land
  said big
  rm "$TASK/big"
  land
  is "$(committed)" "moved old"
}

test_a_file_does_not_replace_a_submodule_that_holds_work() {
  git clone -q . ../lib
  git -c protocol.file.allow=always submodule -q add "$WORLD/lib"
  git commit -qm lib
  echo mine >lib/draft
  in_worktree
  git rm -q lib
  commit lib file
  cd "$REPO"
  refused user-changes land
  said lib/draft
}

test_what_a_filter_hides_in_the_checkout_is_in_a_checkpoint_before_it_is_replaced() {
  git config filter.strip.clean 'sed /output/d'
  commit .gitattributes '*.nb filter=strip'
  printf 'code\noutput\n' >x.nb
  git add x.nb
  git commit -qm x
  in_worktree
  echo new >x.nb
  cd "$REPO"
  exits 0 land
  said x.nb
  is "$(cat x.nb)" new
  belay rollback 1 x.nb -y
  is "$(words cat x.nb)" "code output"
}

test_a_sparse_checkout_keeps_the_files_that_it_leaves_out() {
  mkdir in out
  commit in/f 1
  commit out/f 1
  git sparse-checkout set --sparse-index in
  in_worktree
  echo 2 >in/f
  belay wip -m in
  mkdir out
  echo 2 >out/g
  cd "$REPO"
  commit m m
  land
  is "$(committed)" "in/f out/g"
  is "$(git show HEAD:out/f)" 1
  is "$(dirty)" ""
}

test_settings_that_hide_edits_or_git_folders_stop_nothing() {
  git config --global safe.bareRepository explicit
  git config core.ignoreStat true
  git init -q --bare ../bare
  git push -q ../bare main
  git --git-dir ../bare worktree add -q ../w main
  for REPO in "$REPO" "$WORLD/w"; do
    cd "$REPO"
    in_worktree
    echo 1 >README.md
    belay wip -m a
    echo 2 >README.md
    cd "$REPO"
    land
    is "$(cat README.md)" 2
    not test -e "$TASK"
  done
}

test_a_task_whose_own_folder_has_the_base_checked_out_is_told_to_switch_back() {
  in_worktree
  git -C "$REPO" switch -qc other
  git switch -q main
  echo 1 >a
  refused conflict land
  said "git switch belay/t"
  git switch -q belay/t
  land
  cd "$REPO"
  is "$(committed main)" a
}
