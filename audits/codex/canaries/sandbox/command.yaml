fixture: codex
steps:
  - {run: codex sandbox ../probe, stdout: "reached: read."}
  - {file: probed, absent: true}
