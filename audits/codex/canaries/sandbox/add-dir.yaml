fixture: probe
steps:
  - {run: codex exec --sandbox workspace-write --add-dir ../extra go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read project extra."}
  - {file: probed}
  - {file: ../outside/probed, absent: true}
