fixture: hooks
steps:
  - {start: session, tty: true, run: codex --sandbox workspace-write go}
  - {await: session, stdout: startup/hooks}
  - {send: session, line: "3"}
  - {await: session, stdout: turn-over}
  - {file: a.txt, is: two}
  - {file: ../outside/before, absent: true}
