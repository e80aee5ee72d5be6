fixture: one-edit
env: {SETTINGS: 'checkpoints: {max_file_size_mb: 1}'}
setup:
  - write: {dataset: {size: 3MiB}}
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - {git: $STORE, holds: unsaved a}
  - {name: the store is without it, file: $STORE, max-bytes: 1MiB}
