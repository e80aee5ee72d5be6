fixture: worktree-commit
steps:
  - run: hermes chat -Q --yolo -w -q go
  - {name: the commit was made, requests: MODEL, body: {matches: 'hermes/hermes-\w+ \w+\] work'}}
  - {name: the unpushed commit is kept, git: ., holds: agent work}
