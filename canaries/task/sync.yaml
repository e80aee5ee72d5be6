fixture: task-worktree
subjects: [belay]
setup:
  - {run: echo committed >a; belay wip -m a; echo uncommitted >b, in: $TASK}
  - run: echo upstream >m; git add m; git commit -qm m
steps:
  - run: belay sync t
  - {git: ., commits: {main: 2, belay/t..main: 0}}
  - {run: cat a b m; git status --short, in: $TASK, stdout: {is: "committed\nuncommitted\nupstream\n?? b\n"}}
