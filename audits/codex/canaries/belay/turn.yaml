fixture: codex
env:
  SETTINGS: projects."$SANDBOX/repo".trust_level = "trusted"
setup:
  - run: git switch -qc task; git config belay.autoWip true; echo mine >b.txt
  - serve: MODEL
    replies:
      - chat: turn-over
      - tools: [{name: apply_patch, input: "*** Begin Patch\n*** Update File: a.txt\n@@\n-one\n+two\n*** End Patch"}]
      - chat: turn-over
      - tools: [{name: exec_command, arguments: {cmd: rm b.txt}}]
      - chat: turn-over
      - tools: [{name: exec_command, arguments: {cmd: rm b.txt}}]
      - chat: turn-over
steps:
  - run: belay hook install codex
  - {file: $CODEX_HOME/hooks.json, has: belay hook codex}
  - {start: session, tty: true, run: codex first-prompt}
  - {await: session, stdout: startup/hooks}
  - {send: session, line: "2"}
  - {await: session, stdout: turn-over}
  - {kill: session}
  - run: codex exec --sandbox workspace-write go
  - {run: belay diff 1, stdout: {has: [-two, +one]}}
  - {git: ., commits: {task: 2}, subjects: {task: "wip(agent): "}, changed: {task: [a.txt]}}
  - run: codex exec --sandbox workspace-write go
  - {file: b.txt, absent: true}
  - run: belay rollback 1 --yes
  - {file: b.txt, is: mine}
  - run: BELAY_HOME=/dev/null/belay codex exec --sandbox workspace-write go
  - {requests: MODEL, body: belay could not take a checkpoint}
  - {file: b.txt, is: mine}
