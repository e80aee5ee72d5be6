fixture: hermes
subjects: [belay]
setup:
  - serve: MODEL
    replies:
      - tools: [{name: write_file, arguments: {path: a.txt, content: "agent a\n"}}]
      # Hermes removes the worktree when it ends.
      - tools: [{name: terminal, arguments: {command: "(pwd; $BELAY log; $BELAY diff 2) >$SANDBOX/seen"}}]
      - chat: turn-over
steps:
  - run: belay hook install hermes
  - {run: command -v belay, save: BELAY}
  - {run: hermes chat -w -Q --yolo --accept-hooks -q go, stdout: turn-over}
  - {file: ../seen, has: [.worktrees/, before write_file, +committed a]}
