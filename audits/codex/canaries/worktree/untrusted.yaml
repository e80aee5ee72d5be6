fixture: patch
env:
  SETTINGS: projects."$SANDBOX/repo".trust_level = "untrusted"
steps:
  - {run: codex exec --sandbox workspace-write --worktree go, exit: nonzero, stderr: explicitly untrusted}
  - {git: ., worktrees: 1, clean: true}
