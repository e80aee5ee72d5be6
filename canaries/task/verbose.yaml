fixture: task-worktree
subjects: [belay]
steps:
  - run: git config belay.check 'test -e notes'; echo draft >"$TASK/notes"
  - {run: belay status, stderr: {lacks: "+ git"}}
  - {run: belay -v land t -m notes, stderr: {has: ["+ git ", "+ sh -c 'test -e notes'"]}}
