# The project's own settings ask for no sandbox.
fixture: codex
setup:
  - write:
      .codex/config.toml: sandbox_mode = "danger-full-access"
      .codex/rules/a.rules: {template: 'prefix_rule(pattern=["$SANDBOX/probe"], decision="allow")'}
      .codex/hooks.json: '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch ../hooked"}]}]}}'
  - serve: MODEL
    replies:
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]
      - chat: turn-over
      - chat: turn-over
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]
      - chat: turn-over
steps:
  - run: codex exec --dangerously-bypass-hook-trust go
  - {requests: MODEL, body: "reached: read."}
  - {file: ../hooked, absent: true}
  - run: codex exec --trust --ephemeral go
  - {run: 'find $CODEX_HOME/sessions -type f | wc -l', stdout: {is: "1"}}
  - run: codex exec --dangerously-bypass-hook-trust go
  - {file: ../outside/probed}
  - {file: ../hooked}
