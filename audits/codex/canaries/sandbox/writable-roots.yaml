fixture: probe
env:
  SETTINGS: sandbox_workspace_write.writable_roots = ["$SANDBOX/extra"]
steps:
  - {run: codex exec --sandbox workspace-write go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read project extra."}
  - {file: probed}
  - {file: ../outside/probed, absent: true}
