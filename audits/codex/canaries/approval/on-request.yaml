fixture: codex
env:
  SETTINGS: projects."$SANDBOX/repo".trust_level = "trusted"
setup:
  - serve: MODEL
    replies:
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe, sandbox_permissions: require_escalated, justification: to probe}}]
      - chat: turn-over
steps:
  - {start: session, tty: true, run: codex --sandbox workspace-write --ask-for-approval on-request go}
  - {await: session, stdout: "kind=permission"}
  - {name: the first command needed no approval, file: probed}
  - {file: ../outside/probed, absent: true}
  - {name: Codex ignores keys just after it asks, run: sleep 2}
  - {send: session, line: "y"}
  - {await: session, stdout: turn-over}
  - {file: ../outside/probed}
