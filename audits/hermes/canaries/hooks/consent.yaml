fixture: hermes
env:
  SETTINGS: 'hooks: {on_session_end: [{command: touch fired, timeout: 7}], pre_tool_call: [{command: "true", matcher: patch}]}'
setup:
  - {serve: MODEL, replies: [{chat: turn-over, repeat: true}]}
steps:
  - {run: hermes chat -Q -q go, stdout: turn-over}
  - {name: no hook without consent, file: fired, absent: true}
  - {run: hermes hooks list, stdout: {has: [touch fired, timeout=7s, "matcher='patch'", not allowlisted]}}
  - run: [HERMES_ACCEPT_HOOKS=1 hermes chat -Q -q go, rm fired]
  - {file: $HERMES_HOME/shell-hooks-allowlist.json, has: touch fired}
  - {name: the approval is reused, run: [hermes chat -Q -q go, rm fired]}
  - run: hermes hooks revoke 'touch fired'
  - {file: $HERMES_HOME/shell-hooks-allowlist.json, has: '"true"', lacks: touch fired}
