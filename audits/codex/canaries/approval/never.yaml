fixture: escalation
env:
  SETTINGS: projects."$SANDBOX/repo".trust_level = "trusted"
steps:
  - {start: session, tty: true, run: codex --sandbox workspace-write --ask-for-approval never go}
  - {await: session, stdout: turn-over}
  - {requests: MODEL, body: reject command}
  - {file: ../outside/probed, absent: true}
