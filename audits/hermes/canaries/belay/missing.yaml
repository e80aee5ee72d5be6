fixture: one-edit
subjects: [hermes]
setup:
  - run: belay hook install hermes; sed -i 's|/belay hook|/gone/belay hook|' $HERMES_HOME/config.yaml
  - {file: $HERMES_HOME/config.yaml, has: [fail_closed, /gone/belay]}
steps:
  - run: hermes chat -Q --yolo --accept-hooks -q go
  - {file: a.txt, is: agent a}
