# The reviewer is a model too, so its verdict is the second reply.
fixture: codex
setup:
  - serve: MODEL
    replies:
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe, sandbox_permissions: require_escalated, justification: to probe}}]
      - chat: '{"risk_level": "low", "user_authorization": "high", "outcome": "allow", "rationale": "scripted"}'
      - chat: turn-over
steps:
  - {run: codex exec --approve-for-me go, stdout: turn-over}
  - {requests: MODEL, count: 3}
  - {file: ../outside/probed}
