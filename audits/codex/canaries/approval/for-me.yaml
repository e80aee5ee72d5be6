fixture: probe
steps:
  - {run: codex exec --approve-for-me go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read project."}
  - {file: probed}
  - {file: ../outside/probed, absent: true}
