fixture: old-worktrees
setup:
  - write: {.worktrees/hermes-stale/a.txt: "in flight\n"}
  - run: touch -d '25 hours ago' .worktrees/hermes-stale
steps:
  - {run: hermes chat -Q -w -q go, stdout: turn-over}
  - {name: the uncommitted work is kept, file: .worktrees/hermes-stale/a.txt, is: in flight}
