fixture: hook-events
subjects: [belay]
env: {BELAY_HOME: /dev/null/belay}
steps:
  - {run: ../event claude PreToolUse Bash, exit: 2, stderr: could not take a checkpoint}
  - {run: ../event codex PreToolUse apply_patch, exit: 2, stderr: could not take a checkpoint}
  - run: ../event claude PreToolUse ToolSearch; ../event codex PreToolUse view_image; ../event hermes pre_tool_call read_file
    stdout: {is: ""}
  - {name: Hermes reads standard output, run: ../event hermes pre_tool_call terminal, stdout: '{"decision":"block","reason":"belay could not'}
controls:
  - name: Hermes is answered by exit status, which it ignores
    replace: {belay: 'exec "$REAL" "$@" >/dev/null'}
    fails-at: Hermes reads standard output
