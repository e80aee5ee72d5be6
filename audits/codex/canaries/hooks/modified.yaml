fixture: hooks
setup:
  - {start: session, tty: true, run: codex --sandbox workspace-write go}
  - {await: session, stdout: startup/hooks}
  - {send: session, line: "2"}
  - {await: session, stdout: turn-over}
  - {kill: session}
  - run: git checkout a.txt; rm ../outside/before ../outside/after; sed -i 's/cp a.txt ...outside.before/& -v/' $CODEX_HOME/hooks.json
  - serve: MODEL
    replies:
      - tools: [{name: apply_patch, input: "*** Begin Patch\n*** Update File: a.txt\n@@\n-one\n+two\n*** End Patch"}]
      - chat: turn-over
steps:
  - run: codex exec --sandbox workspace-write again
  - {file: ../outside/after, is: two}
  - {name: the changed hook is skipped, file: ../outside/before, absent: true}
