The benchmark's flow in Cram's format, which prysk and scrut both run in one shell per file.

  $ cp -R "$BASELINE" repo && cd repo
  $ git worktree add -q -b task ../task && cd ../task
  $ for n in 1 2 3; do echo $n >f$n; git add f$n; git commit -qm "wip(agent): step $n"; done
  $ cd ../repo && git merge -q --squash task >/dev/null 2>&1 && git commit -qm "feat: one change"
  $ git rev-list --count main..task
  3
  $ git rev-list --count task
  4
  $ git log --format=%s main
  feat: one change
  baseline
  $ git diff --quiet main task
  $ git status --porcelain; git -C ../task status --porcelain; git remote
  $ git worktree remove ../task
  $ git worktree list
  * [main] (glob)
