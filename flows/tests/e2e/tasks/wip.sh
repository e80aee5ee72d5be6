# `belay start` and `belay wip`.
# shellcheck shell=bash
# shellcheck disable=SC2016 # Hooks, filters and inner shells expand their own variables.
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

test_starting_again_reopens_and_repairs_a_task() {
  in_worktree
  echo 1 >a
  belay wip -m a
  cd "$REPO"
  is "$(belay start t)" "$TASK"
  exits 1 belay start t --in-place
  said "already open"
  rm -r "$TASK"
  is "$(cat "$(belay start t)/a")" 1
  git branch belay/mine
  exits 1 belay start mine
  git rev-parse -q --verify belay/mine
  for name in ../x 'a b' '' a..b x.lock; do exits 2 belay start "$name"; done
  is "$(git -C "$(belay start fix/로그인)" branch --show-current)" belay/fix/로그인
}

test_the_users_staged_and_untracked_files_stay_out() {
  echo mine >>README.md
  git add README.md
  echo mine >notes
  in_place
  echo 1 >a
  echo late >b
  git add b
  belay wip -m one
  is "$(committed)" a
  is "$(subjects -1)" "wip(agent): one"
  is "$(dirty)" "M  README.md A  b ?? notes"
  refused user-changes belay wip -m named notes
  belay wip -m named b
  is "$(committed)" b
}

test_renames_deletions_and_changes_of_kind_are_committed() {
  mkdir d e
  commit d/f 1
  commit e/f 2
  commit x 3
  commit gone 4
  in_place
  git mv README.md moved
  rm -r d e x gone
  echo d >d
  ln -s "$HOME" e
  mkdir x
  echo y >x/y
  echo n >$'new\nline'
  echo n >./-n
  echo n >é
  if [ "$(uname)" = Linux ]; then echo n >$'\xff'; fi
  belay run t -- true
  belay wip -m all
  is "$(dirty)" ""
}

test_a_path_is_a_name_and_never_a_pattern() {
  commit f1.txt 1
  commit i.tsx 1
  in_worktree
  hook "$REPO/.git/hooks/pre-commit" 'git diff --cached --name-only -- "*.txt" | grep -q .'
  echo 2 >'f[1].txt'
  echo 2 >f1.txt
  echo 2 >i.tsx
  exits 2 belay wip -m absent '[id].tsx'
  exits 2 belay wip -m outside ../x
  mkdir sub
  ln -s "$TASK" "$WORLD/link"
  cd sub
  belay wip -m one '../f[1].txt'
  is "$(committed)" 'f[1].txt'
  belay wip -m two "$WORLD/link/f1.txt"
  is "$(committed)" f1.txt
}

test_touching_the_users_file_is_refused_until_they_commit_it() {
  echo mine >>README.md
  in_place
  echo 1 >a
  git checkout -q README.md
  refused user-changes belay wip -m reverted
  echo agent >>README.md
  refused user-changes belay wip -m edited
  said README.md
  refused user-changes land
  belay wip -m other a
  git commit -qam mine
  echo more >>README.md
  belay wip -m free
  is "$(committed)" README.md
}

test_what_changes_between_runs_is_the_users() {
  git switch -qc topic
  echo mine >notes
  belay run t -- touch a
  echo more >>notes
  echo mine >draft
  belay run t -- touch b
  belay wip -m runs
  is "$(committed)" "a b"
  belay run t -- sh -c 'echo agent >>draft'
  echo again >>draft
  belay run t -- true
  refused user-changes belay wip -m mixed
  said draft
}

test_the_latest_task_in_a_tree_is_meant() {
  in_place
  echo 1 >a
  belay start u --in-place
  echo 2 >b
  belay wip -m u
  is "$(committed)" b
  belay run t -- belay wip -m t
  is "$(committed)" a
}

test_hooks_apply_even_from_an_untracked_relative_folder() {
  hook .hooks/pre-commit 'echo no way; exit 1'
  git config core.hooksPath .hooks
  in_worktree
  echo 1 >a
  refused check-failed belay wip -m a
  said "no way"
  refused check-failed land
  said "no way"
}

test_what_a_hook_adds_is_guarded_too() {
  echo mine >notes
  in_place
  echo 1 >a
  hook .git/hooks/pre-commit 'git add -A'
  refused user-changes belay wip -m a
  hook .git/hooks/pre-commit 'echo formatted >a; git add a'
  belay wip -m a
  is "$(git show HEAD:a)" formatted
  is "$(dirty)" "?? notes"
}

test_signing_applies() {
  git config commit.gpgSign true
  git config gpg.program false
  in_worktree
  echo 1 >a
  exits 1 belay wip -m a
  said sign
  exits 1 land
  said sign
  is "$(subjects --all)" baseline
}

test_a_commit_made_during_the_checks_is_not_undone() {
  in_place
  echo 1 >a
  git config belay.check 'touch m; git add m; git commit -qm mine'
  exits 3 belay wip -m a
  is "$(subjects)" "mine baseline"
}

test_conflicts_are_refused_even_once_staged() {
  in_worktree
  printf 'Title\n=======\n' >README.md
  belay wip -m underline
  (
    cd "$REPO"
    commit README.md other
  )
  not git merge -q main
  refused conflict belay wip -m x
  said README.md
  git add -A
  refused conflict belay wip -m x
  said README.md
  git merge --quit
  refused conflict belay wip -m x
  said README.md:1
}

test_only_added_secrets_are_refused_and_none_is_printed() {
  commit old "$TOKEN"
  commit .env "$TOKEN.2"
  in_worktree
  mv old moved
  echo >.env
  belay wip -m cure
  echo '* -diff' >.gitattributes
  printf 'a\r\n%s\r\n' "${TOKEN}x" >new
  refused secret belay wip -m x
  said new:2
  not grep -q "$TOKEN" "$ERR"
  git config belay.allowSecret 'n*'
  refused secret belay wip -m "$TOKEN"
  belay wip -m x
}

test_a_same_size_edit_in_the_indexs_own_second_is_seen() {
  in_place
  for n in 1 2 3; do
    echo $n >a
    belay wip -m $n
    is "$(git show HEAD:a)" $n
  done
}

test_inherited_git_variables_are_ignored() {
  git init -q ../other
  in_worktree
  echo 1 >a
  GIT_DIR=$WORLD/other/.git GIT_INDEX_FILE=$WORLD/index belay wip -m a
  is "$(committed)" a
  is "$(dirty)" ""
  not test -e "$WORLD/index"
}

test_a_busy_index_leaves_no_commit_behind() {
  in_place
  echo 1 >a
  touch .git/index.lock
  exits 1 belay wip -m a
  exits 1 land
  is "$(subjects)" baseline
}

test_a_record_of_another_version_is_named_and_left() {
  in_place
  record=$(echo "$BELAY_HOME"/tasks/*/t.json)
  echo '{"version": 2}' >"$record"
  exits 1 belay wip -m a
  said "version 2"
  echo '{' >"$record"
  exits 1 belay drop t
  said "$record"
}

test_the_users_ignored_file_stays_out_when_the_rules_change() {
  commit .gitignore '*.db'
  mkdir d
  echo mine >d/p.db
  in_place
  echo >.gitignore
  echo 1 >d/a
  belay wip -m a
  is "$(committed)" ".gitignore d/a"
}

test_conditional_includes_apply_as_they_do_for_git() {
  git config -f ~/strict belay.check false
  git remote add origin ../origin
  in_place
  echo 1 >a
  git config --global 'includeIf.hasconfig:remote.*.url:../origin.path' strict
  refused check-failed belay wip -m a
  rm ~/.gitconfig
  git config --global 'includeIf.gitdir:new/.path' strict
  git init -q --object-format=sha256 ../new
  cd ../new
  in_place
  echo 1 >a
  exits 3 belay wip -m a
  said check-failed
}

test_a_deletion_that_the_user_staged_stays_out() {
  commit f 1
  commit g 2
  in_place
  git rm -q f
  git rm -q --cached g
  echo mine >g
  echo 1 >a
  belay wip -m a
  is "$(committed)" a
  is "$(dirty)" "D  f D  g ?? g"
  belay run t -- git rm -q a
  belay wip -m gone a
  is "$(committed)" a
}

test_a_wip_that_is_killed_after_its_commit_is_finished_by_the_next_command() {
  for next in 'belay wip -m again' true; do
    in_place
    echo "$next" | tee "$next" >README.md
    git config belay.check 'echo $PPID >"$WORLD/pid"'
    hook .git/hooks/post-commit 'kill -9 $(cat "$WORLD/pid")'
    exits 137 belay wip -m a
    rm .git/hooks/post-commit
    $next
    land
    is "$(subjects -1)" landed
    is "$(dirty)" ""
  done
  is "$(subjects)" "landed landed baseline"
}

test_an_unfinished_pick_is_seen_in_a_reftable_too() {
  git init -q --ref-format=reftable ../new
  cd ../new
  commit f 1
  commit f 2
  commit f 3
  in_place
  not git cherry-pick HEAD~
  echo 4 >f
  git add f
  exits 3 belay wip -m a f
  said "cherry-pick is unfinished"
}

test_a_version_that_is_staged_while_the_checks_run_is_not_overwritten() {
  in_worktree
  echo one >f
  git config belay.check 'echo two >f; git add f; echo three >f'
  exits 3 belay wip -m work
  said "refused: conflict"
  is "$(git show :f)" two
  git config belay.check 'echo four >f; git add f'
  belay wip -m work
}
