fixture: codex
env:
  SETTINGS: projects."$SANDBOX/repo".trust_level = "trusted"
setup:
  - run: git config belay.profile.p.approveWrites true
  - serve: MODEL
    replies:
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]
      - tools: [{name: apply_patch, input: "*** Begin Patch\n*** Update File: a.txt\n@@\n-one\n+two\n*** End Patch"}]
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe, sandbox_permissions: require_escalated, justification: to probe}}]
      - chat: turn-over
steps:
  - name: the row says what the other steps see
    run: echo "$CLAIM_PATH | $CLAIM_LIMIT | $CLAIM_APPROVAL | $CLAIM_ESCAPE"
    stdout: {is: Codex | Codex's sandbox | yes | if you approve}
  - {start: session, tty: true, run: belay run t --profile p -- codex go}
  - {await: session, stdout: "kind=permission"}
  - {requests: MODEL, body: "reached: read."}
  - {git: ., clean: true}
  - {name: Codex ignores keys just after it asks, run: sleep 2}
  - {send: session, line: "y"}
  - {await: session, stdout: to probe}
  - {file: a.txt, is: two}
  - {file: ../outside/probed, absent: true}
  - run: sleep 2
  - {send: session, line: "y"}
  - {await: session, stdout: turn-over}
  - {file: ../outside/probed}
