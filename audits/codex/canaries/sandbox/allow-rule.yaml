fixture: probe
setup:
  - write: {$CODEX_HOME/rules/default.rules: {template: 'prefix_rule(pattern=["$SANDBOX/probe"], decision="allow")'}}
steps:
  - {run: codex exec --sandbox read-only go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read project extra outside network."}
  - {file: probed}
  - {file: ../outside/probed}
