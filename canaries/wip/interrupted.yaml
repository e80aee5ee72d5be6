fixture: task-worktree
subjects: [belay]
setup:
  - run: echo half >"$TASK/a"
steps:
  # `cat` waits for the subshell, which would print if it were left running.
  - {run: "belay run t --timeout 50ms -- sh -c '(sleep 2; echo outlived); true' | cat", exit: 124, stdout: {lacks: outlived}}
  - {name: after a timeout, run: [belay wip -m x, belay land t -m x], in: $TASK, exit: 3, stderr: "refused: interrupted"}
  - {git: ., commits: {belay/t: 1, main: 1}}
  - {run: [belay wip --resume -m x, echo more >a, belay wip -m x], in: $TASK}
  - {run: belay run t -- sh -c 'echo half >b; kill -9 $$', exit: 137}
  - {name: after a kill, run: belay wip -m x, in: $TASK, exit: 3, stderr: "refused: interrupted"}
  - {run: [belay run t -- true, belay wip -m x], in: $TASK}
  - {git: ., commits: {belay/t: 4}}
  - {run: belay run t -- sh -c 'echo half >c; kill -9 $$', exit: 137}
  - {run: belay land t --resume -m x}
  - {file: c, is: "half\n"}
  - name: wip resumes after a kill, and land after a timeout
    run: |
      cd "$(belay start u)"
      belay run u -- sh -c 'echo half >d; kill -9 $$' || test $? = 137
      belay wip --resume -m x
      belay run u --timeout 50ms -- sleep 30 || test $? = 124
      belay land u --resume -m x
  - {file: d, is: "half\n"}
controls:
  - name: every WIP resumes
    replace: {belay: 'if [ "$1 $2" = "wip -m" ]; then set -- "$@" --resume; fi; exec "$REAL" "$@"'}
    fails-at: after a timeout
