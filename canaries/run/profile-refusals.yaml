fixture: agents
subjects: [belay]
setup:
  - run: |
      git config belay.profile.ask.approveWrites true
      git config belay.profile.typo.confined true
      git config belay.profile.bare.checkpoints false
steps:
  - run:
      - belay run t --profile missing -- ../bin/claude
      - belay run t --profile typo -- ../bin/claude
      - belay run t --profile ask -- ../bin/claude --dangerously-skip-permissions
      - belay run t --profile ask -- ../bin/codex --sandbox danger-full-access
    exit: 2
  - {name: nobody approves, run: belay run t --profile ask -- touch ../outside, exit: 3, stderr: "refused: not-approved"}
  - {run: belay run t --profile ask -- ../bin/codex exec go, exit: 3, stderr: "refused: not-approved"}
  - {file: ../outside, absent: true}
  - {run: belay run t --profile bare -- ../bin/claude, stdout: {has: --restricted, lacks: --settings}}
  - {run: belay log --json, stdout: {lacks: number}}
controls:
  - name: approval is only asked of agents
    replace: {belay: 'if [ "$6" = touch ]; then shift 5; exec "$@"; fi; exec "$REAL" "$@"'}
    fails-at: nobody approves
