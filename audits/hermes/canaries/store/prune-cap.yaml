fixture: four-projects
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - {run: hermes checkpoints prune --max-size-mb 2, stdout: {matches: 'Scanned: +4$'}}
  - {name: the store is under the cap, file: $STORE, max-bytes: 2MiB}
