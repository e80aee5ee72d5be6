fixture: hook-events
subjects: [belay]
steps:
  - run: |
      for call in 'hermes pre_tool_call '{write_file,patch,terminal} 'codex PreToolUse '{apply_patch,Bash} 'claude PreToolUse '{Write,Edit,Bash,mcp__new__tool}; do
        echo "$call" >a
        ../event $call
      done
    stdout: {is: ""}
  - {name: one checkpoint for each, run: 'belay log --json | grep -o \"number\" | grep -c .', stdout: {is: "9\n"}}
  - run: [echo lost >a, ../event claude PreToolUse Read, belay rollback 1 --yes]
  - {file: a, has: mcp__new__tool}
controls:
  - name: shell commands are missed
    replace: {belay: 'if [ "$1" = hook ]; then sed s/terminal/read_file/ | "$REAL" "$@"; else exec "$REAL" "$@"; fi'}
    fails-at: one checkpoint for each
