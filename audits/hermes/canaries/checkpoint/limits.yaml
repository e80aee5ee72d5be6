fixture: three-edits
env: {SETTINGS: 'checkpoints: {max_snapshots: 2, max_file_size_mb: 1, max_total_size_mb: 0}'}
setup:
  - write: {at-limit: {size: 1048576}, over-limit: {size: 1048577}}
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - {name: two are left though the cap is 0, git: $STORE, commits: {$SNAPSHOTS: 2}, holds: [first, second]}
  - name: the third is collected
    run: git -C $STORE cat-file -e "$(echo unsaved a | git hash-object --stdin)"
    exit: 1
  - {run: git -C $STORE ls-tree --name-only $SNAPSHOTS, stdout: {has: at-limit, lacks: over-limit}}
