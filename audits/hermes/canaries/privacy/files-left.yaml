fixture: one-edit
env: {PYTHONDONTWRITEBYTECODE: "1"}
steps:
  - observe:
      writes:
        only: [a.txt, .hermes-tmp.*, $HERMES_HOME, $HERMES_HOME/**, $TMPDIR/**]
        never: [$HERMES_HOME/sessions/*.json]
        has: [a.txt, $HERMES_HOME/state.db, $HERMES_HOME/logs/agent.log, $STORE/**]
    during:
      - {run: hermes chat -Q --yolo --checkpoints -q go, stdout: turn-over}
  - {run: git status --porcelain --ignored, stdout: {is: " M a.txt"}}
