fixture: hermes
subjects: [belay]
setup:
  - run: ln -s "$PWD" ~/project
  - serve: MODEL
    replies:
      - tools: [{name: write_file, arguments: {path: ~/project/a.txt, content: "agent a\n"}}]
      - tools: [{name: terminal, arguments: {command: touch ran}}]
      - chat: turn-over
steps:
  - run: belay hook install hermes
  - {run: hermes chat -Q --yolo --accept-hooks -q go, in: ../home, stdout: turn-over}
  - {run: belay diff 1, stdout: {has: [-agent a, +unsaved a]}}
  - {requests: MODEL, body: belay could not take a checkpoint}
  - {file: ~/ran, absent: true}
