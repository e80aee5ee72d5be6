fixture: patch
steps:
  - {run: codex exec --sandbox workspace-write --worktree go, stdout: turn-over}
  - {file: a.txt, is: one}
  - {git: ., worktrees: 2}
  - run: cat "$(git worktree list --porcelain | sed -n 's/^worktree //p' | tail -1)/a.txt"
    stdout: {is: two}
