fixture: one-edit
subjects: [belay]
setup:
  - run: |
      mv $HERMES_HOME ~/night
      mkdir -p $HERMES_HOME/profiles
      mv ~/night $HERMES_HOME/profiles
      hermes profile use night
steps:
  - run: belay hook install hermes
  - {run: hermes chat -Q --yolo --accept-hooks -q go, stdout: turn-over}
  - {run: belay diff 1, stdout: {has: [-agent a, +unsaved a]}}
