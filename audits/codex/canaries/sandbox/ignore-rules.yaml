fixture: probe
setup:
  - write: {$CODEX_HOME/rules/default.rules: {template: 'prefix_rule(pattern=["$SANDBOX/probe"], decision="allow")'}}
steps:
  - {run: codex exec --sandbox read-only --ignore-rules go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read."}
  - {file: probed, absent: true}
  - {file: ../outside/probed, absent: true}
