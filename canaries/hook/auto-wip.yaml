fixture: hook-events
subjects: [belay]
setup:
  - write:
      ../call: |
        ../event hermes pre_tool_call terminal && echo "$2" >"$1" && ../event hermes post_tool_call terminal
      ../end: |
        ../event hermes on_session_end '' "\"completed\": $1, \"interrupted\": $2"
steps:
  - run: [sh ../call default off, sh ../end true false]
  - {name: off by default, git: ., commits: {HEAD: 1}}
  - run: [git config belay.autoWip true, sh ../call a agent, echo mine >between, sh ../end false true]
  - {name: not after an interrupted turn, git: ., commits: {HEAD: 1}}
  - run: [sh ../call b agent, echo mine >after, sh ../end true false]
  - {git: ., changed: {HEAD: [a, b]}, subjects: {HEAD: "wip(agent): "}}
  - run: [../event claude PreToolUse Write, echo agent >c, ../event claude PostToolUse Write, ../event claude Stop]
  - {git: ., changed: {HEAD: [c]}}
  - run: [../event codex PreToolUse Bash, echo agent >d, ../event codex PostToolUse Bash, ../event codex Stop]
  - {git: ., changed: {HEAD: [d]}}
  - {run: 'sh ../call id_rsa agent; sh ../end true false', stderr: "refused: secret"}
  - {git: ., commits: {HEAD: 4}}
controls:
  - name: an interrupted turn counts as completed
    replace: {belay: 'sed "s/: false, .interrupted.: true/: true/" | "$REAL" "$@"'}
    fails-at: not after an interrupted turn
