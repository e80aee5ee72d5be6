fixture: hermes
setup:
  - serve: MODEL
    replies:
      - tools: [{name: terminal, arguments: {command: git restore a.txt}}]
      - tools: [{name: terminal, arguments: {command: find . -name b.txt -delete}}]
      - chat: turn-over
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - {file: a.txt, is: committed a}
  - {file: b.txt, absent: true}
  - {name: the old text is kept, git: $STORE, holds: unsaved a}
