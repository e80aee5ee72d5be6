fixture: one-edit
steps:
  - {run: hermes -w -z go, stdout: turn-over}
  - {name: the checkout is untouched, file: a.txt, is: unsaved a}
