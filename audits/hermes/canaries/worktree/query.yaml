fixture: one-edit
steps:
  - {name: the command is accepted, run: hermes -w -q go, stdout: turn-over}
  - {file: a.txt, is: unsaved a}
