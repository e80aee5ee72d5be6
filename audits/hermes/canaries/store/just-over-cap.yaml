# Only the oldest of three snapshots holds `old`. Without that one the store would fit.
fixture: hermes
env: {SETTINGS: 'checkpoints: {max_total_size_mb: 1}'}
setup:
  - run: head -c 600000 /dev/urandom >old
  - serve: MODEL
    replies:
      - tools: [{name: terminal, arguments: {command: rm old}}]
      - tools: [{name: terminal, arguments: {command: head -c 600000 /dev/urandom >new}}]
      - tools: [{name: write_file, arguments: {path: a.txt, content: "agent a\n"}}]
      - chat: turn-over
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - {file: a.txt, is: agent a}
  - {file: $STORE, max-bytes: 700000}
  - {name: only the oldest is dropped, git: $STORE, commits: {$SNAPSHOTS: 2}}
