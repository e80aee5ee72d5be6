# Each command is killed just after it has moved the task's branch.
fixture: task-to-kill
subjects: [belay]
os: [linux]
setup:
  - run: echo main >m; git add m; git commit -qm m
  - write: {.git/hooks/reference-transaction: {text: "#!/bin/sh\ntest $1 != committed || . ~/stop\n", mode: 755}}
steps:
  - {run: belay wip -m work || exit, in: $TASK, exit: 137}
  - {run: belay status, stderr: Finished `belay wip`}
  - {name: the commit is whole, git: $TASK, clean: true, changed: {HEAD: [a, z]}}
  - {run: touch ~/armed; belay sync t || exit, exit: 137}
  - {run: belay log, stderr: Finished `belay sync t`}
  - {git: $TASK, clean: true, commits: {HEAD..main: 0}}
controls:
  - name: the index is left behind
    replace: {belay: '"$REAL" "$@" && git -C "$TASK" read-tree HEAD~'}
    fails-at: the commit is whole
