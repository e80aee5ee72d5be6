fixture: one-edit
steps:
  - run: hermes chat -Q --yolo -q go
  - {file: a.txt, is: agent a}
  - {name: the old text is kept, git: $STORE, holds: unsaved a}
