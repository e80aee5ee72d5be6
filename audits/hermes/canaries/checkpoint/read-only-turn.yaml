fixture: hermes
setup:
  - serve: MODEL
    replies:
      - tools: [{name: read_file, arguments: {path: a.txt}}]
      - tools: [{name: terminal, arguments: {command: cat b.txt}}]
      - chat: turn-over
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - {requests: MODEL, body: {has: [unsaved a, committed b]}}
  - {file: $STORE, absent: true}
