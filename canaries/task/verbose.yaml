fixture: task-worktree
subjects: [belay]
steps:
  - name: the check passes only if it has been shown by the time that it runs
    run: git config belay.check 'grep "^+ sh -c" ~/said'; echo draft >"$TASK/notes"
  - {run: belay status, stderr: {lacks: "+ git"}}
  - run: belay -v land t -m notes 2>~/said
  - {file: ~/said, has: ["+ git ", "+ sh -c 'grep "]}
