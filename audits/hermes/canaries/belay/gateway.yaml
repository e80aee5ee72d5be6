# A scheduled job is the one way to give the gateway a turn without a messaging service.
fixture: hermes
subjects: [belay]
env:
  SETTINGS: |
    terminal: {cwd: $SANDBOX/repo}
    hooks_auto_accept: true
setup:
  - write: {$HERMES_HOME/.env: "SETTING=made-up\n"}
  - serve: MODEL
    replies:
      - tools: [{name: terminal, arguments: {command: echo agent a >a.txt; touch ../ran}}]
      - chat: turn-over
  - run: hermes cron create "$(date -Iseconds)" go
steps:
  - run: belay hook install hermes
  - {start: gateway, run: exec hermes gateway run, in: $HERMES_HOME}
  - {await: gateway, file: ../ran}
  - {run: belay diff 1, stdout: {has: [-agent a, +unsaved a]}}
  - name: the store lacks Hermes's keys
    run: git --git-dir ~/.local/share/belay/store cat-file -e "$(git hash-object $HERMES_HOME/.env)"
    exit: 1
