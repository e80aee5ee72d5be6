fixture: task-worktree
subjects: [belay]
setup:
  - {run: 'git config belay.maxFileSize 1k; seq 1000 >big; git add big; git commit -qm big', in: $TASK}
steps:
  - {run: belay land t -m x, exit: 3, stderr: {has: ["refused: large-file", big]}}
  - {git: ., commits: {main: 1}, worktrees: 2}
