fixture: one-edit
env: {SETTINGS: 'worktree: true'}
steps:
  - run: hermes chat -Q --yolo -q go
  - {name: it wrote in a worktree, requests: MODEL, body: {matches: 'bytes_written.*\.worktrees/hermes-\w+/a\.txt'}}
  - {file: a.txt, is: unsaved a}
  - {git: ., worktrees: 1}
  - {run: git branch, stdout: {lacks: hermes}}
