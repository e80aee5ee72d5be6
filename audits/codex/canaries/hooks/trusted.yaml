fixture: hooks
steps:
  - {start: session, tty: true, run: codex --sandbox workspace-write go}
  - {await: session, stdout: startup/hooks}
  - {send: session, line: "2"}
  - {await: session, stdout: turn-over}
  - {file: ../outside/before, is: one}
