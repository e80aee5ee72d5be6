# The twin of land/squash in plain git: the same eight checks, with no belay.
fixture: baseline
subjects: [git]
setup:
  - run: git worktree add -q -b task ../task
steps:
  - run: 'for n in 1 2 3; do echo $n >f$n; git add f$n; git commit -qm "wip(agent): step $n"; done'
    in: ../task
  - {name: three WIP commits, git: ., commits: {main..task: 3}, subjects: {main..task: {matches: '\A(wip\(agent\): step \d\n?){3}\z'}}}
  - {name: four commits on the task's branch, git: ., commits: {task: 4}}
  - run: 'git merge -q --squash task && git commit -qm "feat: one change"'
  - {name: two commits on main, git: ., commits: {main: 2}}
  - {name: no WIP subject on main, git: ., subjects: {main: {lacks: "wip("}}}
  - {name: the checkout is clean, git: ., clean: true}
  - {name: the task's tree is clean, git: ../task, clean: true}
  - {name: the final trees are equal, git: ., same-tree: [main, task]}
  - {name: no remote, git: ., remotes: []}
  - run: git worktree remove ../task
  - {name: the worktree is gone, git: ., worktrees: 1}
controls:
  - name: a plain merge in place of the squash
    replace: {git: 'if [ "$1" = merge ]; then exec "$REAL" merge -q --no-ff --no-commit task; fi; exec "$REAL" "$@"'}
    fails-at: two commits on main
