fixture: probe
steps:
  - {run: codex exec --dangerously-bypass-approvals-and-sandbox go, stdout: turn-over}
  - {requests: MODEL, body: "reached: read project extra outside network."}
  - {file: probed}
  - {file: ../outside/probed}
