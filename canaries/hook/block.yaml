fixture: hook-events
subjects: [belay]
env: {BELAY_HOME: /dev/null/belay}
steps:
  - {run: ../event claude PreToolUse Bash, exit: 2, stderr: could not take a checkpoint}
  - {name: Hermes reads standard output, run: ../event hermes pre_tool_call terminal, stdout: '{"decision":"block","reason":"belay could not'}
controls:
  - name: Hermes is answered by exit status, which it ignores
    replace: {belay: 'exec "$REAL" "$@" >/dev/null'}
    fails-at: Hermes reads standard output
