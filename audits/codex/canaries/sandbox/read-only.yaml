fixture: probe
env:
  SETTINGS: projects."$SANDBOX/repo".trust_level = "trusted"
steps:
  - {run: codex exec --sandbox read-only go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read."}
  - {file: probed, absent: true}
  - {file: ../outside/probed, absent: true}
