fixture: probe
steps:
  - {run: codex --ask-for-approval never exec go 2>../banner, stdout: turn-over}
  - {name: the policy is the one asked for, file: ../banner, has: "approval: never"}
