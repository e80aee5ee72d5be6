fixture: one-edit
env: {SETTINGS: 'checkpoints: {enabled: true}'}
steps:
  - run: hermes -z go
  - {file: a.txt, is: agent a}
  - {name: the old text is kept, git: $STORE, holds: unsaved a}
