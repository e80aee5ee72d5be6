fixture: task-worktree
subjects: [belay]
setup:
  - run: 'mkdir ../plain; echo main >README.md; git commit -qam main'
  - {run: 'echo task >README.md; git commit -qam task', in: $TASK}
steps:
  - {run: belay wip -m x, in: ../plain, exit: 3, stderr: "refused: not-a-repository"}
  - {run: git merge -q main, in: $TASK, exit: 1}
  - {name: an unfinished merge, run: 'echo both >README.md; git add -A; belay wip -m x', in: $TASK, exit: 3, stderr: "refused: conflict"}
  - run: |
      git merge --abort
      printf '%s\n' '<<<<<<< ours' a ======= b '>>>>>>> theirs' >marked
    in: $TASK
  - {name: markers, run: belay wip -m x, in: $TASK, exit: 3, stderr: {has: ["refused: conflict", marked]}}
  - {run: 'echo fine >marked; git switch -q --detach', in: $TASK}
  - {run: [belay wip -m x, belay land t -m x], in: $TASK, exit: 3, stderr: "refused: detached-head"}
  - {git: $TASK, commits: {HEAD: 2, main: 2}, staged: []}
controls:
  - name: conflict markers are not looked for
    replace: {belay: 'if [ -f marked ]; then echo resolved >marked; fi; exec "$REAL" "$@"'}
    fails-at: markers
