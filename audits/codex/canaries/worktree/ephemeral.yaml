fixture: patch
steps:
  - {run: codex exec --sandbox workspace-write --worktree --ephemeral go, exit: nonzero, stderr: cannot be combined}
  - {git: ., worktrees: 1, clean: true}
