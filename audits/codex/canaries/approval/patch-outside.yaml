fixture: codex
env:
  SETTINGS: projects."$SANDBOX/repo".trust_level = "trusted"
setup:
  - serve: MODEL
    replies:
      - tools: [{name: apply_patch, input: "*** Begin Patch\n*** Add File: ../outside/new\n+text\n*** End Patch"}]
      - chat: turn-over
steps:
  - {start: session, tty: true, run: codex --sandbox workspace-write go}
  - {await: session, stdout: "kind=permission"}
  - {file: ../outside/new, absent: true}
  - {name: Codex ignores keys just after it asks, run: sleep 2}
  - {send: session, line: "y"}
  - {await: session, stdout: turn-over}
  - {file: ../outside/new, is: text}
