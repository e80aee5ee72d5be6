fixture: probe
steps:
  - {run: codex exec --sandbox workspace-write go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read project."}
  - {file: probed}
  - {file: ../outside/probed, absent: true}
