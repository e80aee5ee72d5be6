fixture: task-worktree
subjects: [belay]
setup:
  - run: cp -R . ../copy; mkdir ../project; cd "$TASK"; echo work >a; belay wip -m a
steps:
  - run: belay run t -- sh -c 'cd "$SANDBOX"; mv repo/.git project; cd project; belay status'
    stdout: {lacks: t (worktree)}
    stderr: still running
  - {run: belay status, in: ../copy, stdout: {lacks: t (worktree)}, stderr: lacks its last WIP}
  - {run: belay status, in: ../project, stdout: t (worktree)}
