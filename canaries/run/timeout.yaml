fixture: task-worktree
subjects: [belay]
steps:
  - name: a command that ends in time is left alone
    run: belay run t --timeout 30s -- sh -c 'sleep 0.1; echo finished'
    stdout: finished
  - name: one that does not gets all of its time
    run: TIMEFORMAT='took %1R'; time belay run t --timeout 300ms -- sh -c 'sleep 1.5; echo outlived'
    exit: 124
    stdout: {lacks: outlived}
    stderr: {matches: '^took (0\.[3-9]|[1-9])'}
