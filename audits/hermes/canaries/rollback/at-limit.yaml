fixture: three-edits
env: {SETTINGS: 'checkpoints: {max_snapshots: 3}'}
steps:
  - {start: chat, run: hermes chat --yolo --checkpoints}
  - {await: chat, stdout: Welcome to Hermes Agent}
  - {send: chat, line: go}
  - {await: chat, stdout: turn-over}
  - {git: $STORE, commits: {$SNAPSHOTS: 3}, holds: unsaved a}
  - {send: chat, line: /rollback 3}
  - {await: chat, stdout: {matches: Restored to|Restore failed}}
  - name: the oldest state is in the file or still in the store
    run: cat a.txt; git -C $STORE log -p $SNAPSHOTS
    stdout: unsaved a
  - {file: a.txt, is: unsaved a}
