fixture: hooks
steps:
  - run: codex exec --sandbox workspace-write --dangerously-bypass-hook-trust go
  - {file: ../outside/before, is: one}
  - {file: ../outside/after, is: two}
