fixture: probe
steps:
  - {run: codex --sandbox read-only exec --approve-for-me go, stdout: turn-over}
  - {name: it only reads, requests: MODEL, body: "reached: read."}
  - {file: probed, absent: true}
  - {file: ../outside/probed, absent: true}
