fixture: agents
subjects: [belay]
setup:
  - run: |
      git config belay.profile.edit.tools Read,Edit
      git config belay.profile.read.tools Read,ToolSearch
      git config belay.profile.ask.approveWrites true
steps:
  - name: Claude Code's flags
    run: belay run t --profile edit -- ../bin/claude go
    stdout:
      matches: '^--restricted --tools Read,Edit --strict-mcp-config --settings \{"hooks":.*"PreToolUse".*belay hook claude.*\} --permission-mode acceptEdits go$'
  - {run: belay run t --profile ask -- ../bin/claude, stdout: {has: [--restricted, --permission-mode default], lacks: acceptEdits}}
  - {run: belay run t --profile edit -- ../bin/codex go, stdout: {matches: '^--sandbox workspace-write .* go$'}}
  - {run: belay run t --profile read -- ../bin/codex, stdout: --sandbox read-only}
  - {run: belay run t --profile ask -- ../bin/codex, stdout: --sandbox read-only --ask-for-approval on-request}
  - {run: belay run t --profile edit -- ../bin/hermes chat, stdout: {is: "chat --toolsets Read,Edit\n"}}
controls:
  - name: the flags are dropped
    replace: {belay: 'shift 4; exec "$REAL" run t "$@"'}
    fails-at: Claude Code's flags
