fixture: agents
subjects: [belay]
setup:
  - run: git config belay.profile.p.tools Edit
  - write: {../home/.codex/config.toml: 'mcp_servers.files.command = "serve-files"'}
steps:
  - run: belay run t --profile p -- ../bin/codex
    stdout:
      has:
        - -c sandbox_workspace_write.writable_roots=[]
        - -c sandbox_workspace_write.network_access=false
        - -c approvals_reviewer="user"
        - -c features.plugins=false
      matches: '-c mcp_servers=\{ files = \{[^}]*enabled = false'
