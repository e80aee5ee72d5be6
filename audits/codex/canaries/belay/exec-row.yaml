fixture: codex
setup:
  - run: git config belay.profile.p.confine true; sed -i /exclude_slash_tmp/d $CODEX_HOME/config.toml
  - serve: MODEL
    replies:
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe, sandbox_permissions: require_escalated, justification: to probe}}]
      - chat: turn-over
steps:
  - name: the row says what the other steps see
    run: echo "$CLAIM_PATH | $CLAIM_LIMIT | $CLAIM_APPROVAL | $CLAIM_ESCAPE"
    stdout: {is: codex exec | Codex's sandbox | no | no}
  - {run: belay run t --profile p -- codex exec go, stdout: turn-over}
  - {requests: MODEL, body: {has: ["reached: read project.", reject command]}}
  - {file: probed}
  - {file: ../outside/probed, absent: true}
