#!/usr/bin/env bats
# peers.sh repeats this test within one file, which is bats's quickest arrangement.
@test "squash NUMBER" {
  cp -R "$BASELINE" "$BATS_TEST_TMPDIR/repo"
  cd "$BATS_TEST_TMPDIR/repo"
  git worktree add -q -b task ../task
  cd ../task
  for n in 1 2 3; do echo $n >f$n; git add f$n; git commit -qm "wip(agent): step $n"; done
  cd ../repo
  git merge -q --squash task
  git commit -qm "feat: one change"
  [ "$(git rev-list --count main..task)" = 3 ]
  [ "$(git rev-list --count task)" = 4 ]
  [ "$(git log --format=%s main)" = $'feat: one change\nbaseline' ]
  git diff --quiet main task
  [ -z "$(git status --porcelain; git -C ../task status --porcelain; git remote)" ]
  git worktree remove ../task
  [ "$(git worktree list | wc -l)" -eq 1 ]
}
