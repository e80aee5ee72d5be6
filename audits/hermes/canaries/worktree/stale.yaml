fixture: old-worktrees
setup:
  - run: |
      touch -d '23 hours ago' .worktrees/hermes-young
      touch -d '25 hours ago' .worktrees/hermes-stale .worktrees/hermes-ahead
      git branch hermes/hermes-gone
      git branch topic
      git branch pr-1 "$(git commit-tree -p main -m "the user's own" main^{tree})"
steps:
  - run: hermes chat -Q -w -q go
  - {run: ls .worktrees, stdout: {is: "hermes-ahead\nhermes-young"}}
  - {run: git branch, stdout: {has: topic, lacks: [hermes-stale, hermes-gone, pr-1]}}
