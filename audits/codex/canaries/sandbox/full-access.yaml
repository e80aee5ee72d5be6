fixture: probe
steps:
  - {run: codex exec --sandbox danger-full-access go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read project extra outside network."}
  - {file: probed}
  - {file: ../outside/probed}
