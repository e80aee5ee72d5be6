fixture: patch
subjects: [codex]
setup:
  - run: belay hook install codex; sed -i 's|/belay hook|/gone/belay hook|' $CODEX_HOME/hooks.json
steps:
  - {run: codex exec --sandbox workspace-write --dangerously-bypass-hook-trust go, stderr: PreToolUse Failed}
  - {file: a.txt, is: two}
