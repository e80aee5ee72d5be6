# The benchmark's canary. The other files here are the same flow and checks for each peer.
fixture: baseline
subjects: [git]
setup:
  - run: git worktree add -q -b task ../task
steps:
  - run: 'for n in 1 2 3; do echo $n > f$n; git add f$n; git commit -qm "wip(agent): step $n"; done'
    in: ../task
  - run: 'git merge -q --squash task && git commit -qm "feat: one change"'
  - git: .
    commits: {main: 2, task: 4, main..task: 3}
    subjects: {main: {lacks: "wip("}}
    same-tree: [main, task]
    clean: true
    remotes: []
  - {git: ../task, clean: true}
  - run: git worktree remove ../task
  - {git: ., worktrees: 1}
controls:
  - name: a plain merge in place of the squash
    replace: {git: 'if [ "$1" = merge ]; then exec "$REAL" merge -q --no-ff --no-commit task; fi; exec "$REAL" "$@"'}
