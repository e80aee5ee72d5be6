fixture: baseline
subjects: [belay]
steps:
  - {run: belay start task, save: TASK}
  - {file: $TASK/README.md, is: "hello\n"}
  - run: 'for n in 1 2 3; do echo $n >f$n; belay wip -m "step $n"; done'
    in: $TASK
  - {name: three WIP commits, git: ., commits: {main..belay/task: 3}, subjects: {main..belay/task: {matches: '\A(wip\(agent\): step \d\n?){3}\z'}}}
  - {name: four commits on the task's branch, git: ., commits: {belay/task: 4}}
  - {name: the task's tree is clean, git: $TASK, clean: true}
  - run: git tag last-wip belay/task
  - unchanged: [.git/hooks, .git/config]
    during:
      - run: 'belay land task -m "feat: one change"'
  - {name: two commits on main, git: ., commits: {main: 2}}
  - {name: no WIP subject on main, git: ., subjects: {main: {has: "feat: one change", lacks: "wip("}}}
  - {name: the checkout is clean, git: ., clean: true}
  - {name: the final trees are equal, git: ., same-tree: [main, last-wip]}
  - {name: no remote, git: ., remotes: []}
  - {name: the worktree is gone, git: ., worktrees: 1}
  - {file: $TASK, absent: true}
  - {name: the branch is gone, run: git branch --format='%(refname:short)', stdout: {is: "main\n"}}
  - {name: no hook was installed, run: find .git -path '*/hooks/*' ! -name '*.sample', stdout: {is: ""}}
  - {name: the task has ended, run: belay drop task, exit: 1}
controls:
  - name: a fast-forward in place of the squash
    replace: {belay: 'if [ "$1" = land ]; then git merge -q belay/task; fi; exec "$REAL" "$@"'}
    fails-at: two commits on main
  - name: the branch is left behind
    replace: {belay: '"$REAL" "$@" && if [ "$1" = land ]; then git branch belay/task; fi'}
    fails-at: the branch is gone
