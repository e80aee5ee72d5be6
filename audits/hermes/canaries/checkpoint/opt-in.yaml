fixture: one-edit
steps:
  - run: hermes chat -Q --yolo -q go
  - {file: a.txt, is: agent a}
  - {name: no store, file: $STORE, absent: true}
  - run: 'echo "checkpoints: {enabled: true}" >>$HERMES_HOME/config.yaml'
  - serve: MODEL
    replies:
      - tools: [{name: write_file, arguments: {path: a.txt, content: again}}]
      - chat: turn-over
  - run: hermes chat -Q --yolo -q go
  - {git: $STORE, holds: agent a}
