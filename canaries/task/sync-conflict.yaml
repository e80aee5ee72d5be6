fixture: task-worktree
subjects: [belay]
setup:
  - run: echo task >"$TASK/README.md"; echo one >README.md; git commit -qam one
steps:
  - {run: belay sync t, exit: 1, stderr: README.md}
  - {file: $TASK/README.md, matches: '^<{7} .*\ntask\n={7}\none\n>{7} '}
  - {name: the file is in a checkpoint, run: belay diff 1, in: $TASK, stdout: {has: "-<<<<<<<", lacks: "-task"}}
  - {run: belay land t -m work, exit: 3, stderr: "refused: conflict"}
  - {run: echo both >README.md; git add README.md; belay wip -m both, in: $TASK}
  - {git: $TASK, clean: true, commits: {HEAD..main: 0}}
  - {run: echo two >README.md; git commit -qam two; belay sync t, exit: 1}
  - run: echo all >"$TASK/README.md"; git -C "$TASK" add README.md; belay land t -m work
  - {git: ., commits: {main: 4}, clean: true}
  - {file: README.md, is: all}
