fixture: four-projects
env: {SETTINGS: 'checkpoints: {max_total_size_mb: 2}'}
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - {run: hermes checkpoints, stdout: {matches: 'Projects: +4$'}}
  - {name: the store is under the cap, file: $STORE, max-bytes: 2MiB}
