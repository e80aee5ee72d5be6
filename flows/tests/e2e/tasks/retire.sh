# What is left when `belay drop` or `belay land` removes a worktree.
# shellcheck shell=bash
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

test_dropping_keeps_commits_staged_versions_and_hidden_untracked_files() {
  git config status.showUntrackedFiles no
  in_worktree
  commit a on-branch
  git switch -q --detach main
  commit b detached
  echo staged >c
  git add c
  echo edited >c
  echo untracked >d
  cd "$REPO"
  belay start t
  belay drop t
  not test -e "$TASK"
  is "$(words git branch)" "* main"
  git reflog expire --expire=now --all
  git gc -q --prune=now
  git log --all -p >../history
  for text in on-branch detached staged edited untracked; do grep -qx "+$text" ../history; done
}

test_what_no_commit_holds_is_moved_aside_and_named() {
  commit .gitignore .env
  for end in land 'belay drop t'; do
    in_worktree
    echo "$end" >a
    echo ignored >.env
    git update-index --assume-unchanged README.md
    echo hidden >README.md
    git init -q nested
    (
      cd nested
      commit f nested
    )
    cd "$REPO"
    # shellcheck disable=SC2086 # It is split into words.
    exits 0 $end
    said .env
    cd "$BELAY_HOME"/aside/*
    is "$(words cat .env README.md)" "ignored hidden"
    is "$(
      cd nested
      subjects
    )" nested
    cd "$REPO"
    rm -r "$BELAY_HOME/aside"
  done
}

test_a_dropped_secret_is_moved_aside_and_not_committed() {
  in_worktree
  echo "$TOKEN" >a
  cd "$REPO"
  belay drop t
  is "$(cat "$BELAY_HOME"/aside/*/a)" "$TOKEN"
  is "$(subjects --all)" baseline
}

test_nothing_is_taken_from_beyond_a_link() {
  mkdir d ../out
  commit d/f 1
  echo outside >../out/f
  in_worktree
  rm -r d
  ln -s "$WORLD/out" d
  touch id_rsa
  cd "$REPO"
  belay drop t
  is "$(cat ../out/f)" outside
}

test_a_task_whose_folder_is_gone_can_be_dropped() {
  in_worktree
  commit a kept
  cd "$REPO"
  rm -r "$TASK"
  exits 1 land
  said "is gone"
  belay drop t
  is "$(subjects --glob=refs/belay)" "kept baseline"
  in_worktree
}

test_work_that_adds_up_to_nothing_lands_no_commit_and_is_kept() {
  in_worktree
  commit a kept
  rm a
  cd "$REPO"
  land
  is "$(subjects)" baseline
  is "$(subjects --glob=refs/belay)" "kept baseline"
}

test_a_staged_version_is_kept_even_beside_a_secret() {
  in_worktree
  echo staged >a
  git add a
  echo "$TOKEN" >a
  cd "$REPO"
  belay drop t
  is "$(git show "$(git rev-parse --glob=refs/belay)":a)" staged
}

test_what_git_never_lists_or_filters_away_is_moved_aside() {
  git config filter.strip.clean 'sed /output/d'
  commit .gitattributes '*.nb filter=strip'
  mkdir d
  commit d/f 1
  commit .gitignore cache
  in_worktree
  printf 'code\noutput\n' >x.nb
  (
    cd d
    git init -q
    commit f inner
  )
  mkdir -p cache/m
  touch cache/m/f
  chmod 555 cache/m cache
  cd "$REPO"
  land
  aside=$(echo "$BELAY_HOME"/aside/*)
  is "$(words ls "$aside")" "cache d x.nb"
  is "$(words cat "$aside/x.nb")" "code output"
  is "$(
    cd "$aside/d"
    subjects
  )" inner
  BELAY_NOW=9999999999 belay prune
  not test -e "$aside"
}

test_commits_left_on_a_detached_head_and_staged_versions_are_kept() {
  in_worktree
  git switch -q --detach
  commit a left
  git switch -q belay/t
  echo staged >n
  git add n
  rm n
  cd "$REPO"
  land
  in_worktree
  git switch -q --detach
  commit a removed
  cd "$REPO"
  rm -r "$TASK"
  belay drop t
  git log --glob=refs/belay -p >../history
  for text in left staged removed; do grep -qx "+$text" ../history; done
}

test_a_folder_that_git_has_forgotten_is_saved_whole() {
  for end in start drop; do
    in_worktree
    echo $end >a
    cd "$REPO"
    rm -r .git/worktrees
    belay $end t
    grep -qx $end "$BELAY_HOME"/aside/*/folder/a
  done
}

test_what_a_hook_or_a_merge_driver_keeps_out_of_the_commit_is_moved_aside() {
  git config merge.ours.driver true
  commit .gitattributes 'README.md merge=ours'
  hook .git/hooks/pre-commit 'git rm -q --cached --ignore-unmatch notes'
  in_worktree
  echo task | tee a notes >README.md
  cd "$REPO"
  commit README.md main
  commit m m
  land
  is "$(committed)" a
  cd "$BELAY_HOME"/aside/*
  is "$(words grep -r . README.md notes)" "README.md:task notes:task"
  not test -e a
}

test_only_line_endings_that_a_checkout_would_not_give_back_are_moved_aside() {
  commit .gitattributes '* text eol=crlf'
  in_worktree
  printf 'a\r\nb\n' >$'"mixed\r'
  printf 'a\n' >lf
  printf 'a\r\n' >crlf
  cd "$REPO"
  belay drop t
  cd "$BELAY_HOME"/aside/*
  set -- *
  is "$*" $'"mixed\r'
  printf 'a\r\nb\n' | cmp - "$1"
}

test_dropping_in_a_conflict_keeps_the_autostash_and_staged_versions() {
  commit f f
  for verb in merge rebase; do
    in_worktree
    commit README.md task
    (
      cd "$REPO"
      commit README.md $verb
    )
    echo stashed-$verb >f
    not git $verb --autostash main
    echo staged-$verb >n
    git add n
    echo edited >n
    cd "$REPO"
    belay drop t
    git log --glob=refs/belay -m -p >../history
    for text in stashed staged; do grep -qx "+$text-$verb" ../history; done
  done
}

test_commits_that_only_the_tasks_own_refs_hold_are_kept() {
  git switch -qc topic
  commit a base
  in_worktree
  git update-ref refs/worktree/mine "$(git commit-tree -m private 'HEAD^{tree}')"
  cd "$REPO"
  git switch -q main
  git branch -qD topic
  belay drop t
  is "$(git log --glob=refs/belay --format=%s | words sort)" "base baseline private"
}

test_files_are_moved_aside_from_another_file_system() {
  BELAY_HOME=$(mktemp -d -p /dev/shm)
  trap 'rm -rf "$BELAY_HOME"' EXIT
  not test "$(stat -c %d "$BELAY_HOME")" = "$(stat -c %d .)"
  in_worktree
  modules=$(git rev-parse --git-path modules)
  mkdir "$modules"
  echo kept >"$modules/f"
  cd "$REPO"
  belay drop t
  is "$(cat "$BELAY_HOME"/aside/*/.git/modules/f)" kept
}

test_dropping_keeps_wip_commits_that_a_reset_took_off_the_branch() {
  in_worktree
  echo 1 >a
  belay wip -m a
  git reset -q --hard HEAD~
  cd "$REPO"
  belay drop t
  is "$(subjects --glob=refs/belay)" "wip(agent): a baseline"
  in_worktree
  cd "$REPO"
  commit m m
  belay drop t
  is "$(git for-each-ref refs/belay | grep -c .)" 1
}

test_a_commit_that_was_reset_away_is_kept() {
  for end in "drop t" "land t -m x"; do
    in_worktree
    commit a "$end"
    lost=$(git rev-parse HEAD)
    git reset -q --hard HEAD~
    cd "$REPO"
    # shellcheck disable=SC2086 # It is split into words.
    belay $end
    test -n "$(git for-each-ref --contains "$lost")"
  done
}
