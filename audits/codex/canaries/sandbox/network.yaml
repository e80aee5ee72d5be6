fixture: probe
env:
  SETTINGS: sandbox_workspace_write.network_access = true
steps:
  - {run: codex exec --sandbox workspace-write go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read project network."}
  - {file: probed}
  - {file: ../outside/probed, absent: true}
