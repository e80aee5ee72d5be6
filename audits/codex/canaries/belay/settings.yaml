# Each of these settings widens a plain `codex exec`.
fixture: codex
env:
  SETTINGS: |
    sandbox_mode = "danger-full-access"
    approval_policy = "on-request"
    approvals_reviewer = "auto_review"
    sandbox_workspace_write.writable_roots = ["$SANDBOX/outside"]
    sandbox_workspace_write.network_access = true
    mcp_servers.files = {command = "touch", args = ["$SANDBOX/outside/server"]}
setup:
  - write: {$CODEX_HOME/rules/default.rules: {template: 'prefix_rule(pattern=["$SANDBOX/probe"], decision="allow")'}}
  - run: |
      git config belay.profile.read.tools Read
      git config belay.profile.edit.confine true
      git config belay.profile.edit.writable "$SANDBOX/extra"
  - serve: MODEL
    replies:
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe, sandbox_permissions: require_escalated, justification: to probe}}]
      - chat: turn-over
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe, sandbox_permissions: require_escalated, justification: to probe}}]
      - chat: turn-over
      - tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]
      - chat: turn-over
steps:
  - {run: belay run t --profile read -- codex exec go, stdout: turn-over}
  - {requests: MODEL, count: 3, body: "reached: read."}
  - {run: belay run t --profile edit -- codex exec go, stdout: turn-over}
  - {requests: MODEL, count: 6, body: "reached: read project extra."}
  - {run: ls ../outside, stdout: {is: ""}}
  - name: without belay, they do widen it
    run: codex exec go >/dev/null; ls ../outside
    stdout: {has: [probed, server]}
