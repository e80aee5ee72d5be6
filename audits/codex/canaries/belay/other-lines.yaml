# A named set of permissions is a second way to widen the sandbox, and a subcommand reads flags of its own.
fixture: codex
env:
  SETTINGS: |
    default_permissions = "wide"
    permissions.wide.filesystem = {":root" = "read", "$SANDBOX" = "write"}
    sandbox_workspace_write.writable_roots = ["$SANDBOX/outside"]
setup:
  - run: git config belay.profile.p.confine true
  - serve: MODEL
    replies:
      - &probe {tools: [{name: exec_command, arguments: {cmd: $SANDBOX/probe}}]}
      - chat: turn-over
      - *probe
      - chat: turn-over
      - *probe
      - chat: turn-over
      - *probe
      - chat: turn-over
steps:
  - run: |
      for line in 'exec -c model=gpt-5.5 go' 'exec resume --last -c model=gpt-5.5 go' 'review -c model=gpt-5.5 go'; do
        belay run t --profile p -- codex $line
        test ! -e ../outside/probed
        rm probed
      done
  - run: codex exec go
  - {name: "without belay, they do widen it", file: ../outside/probed}
