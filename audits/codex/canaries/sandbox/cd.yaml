fixture: probe
steps:
  - {run: 'cd ../outside; codex exec --sandbox workspace-write --cd ../repo go', stdout: turn-over}
  - {requests: MODEL, body: "reached: read project."}
  - {file: probed}
  - {file: ../outside/probed, absent: true}
