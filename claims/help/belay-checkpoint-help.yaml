doc: belay-checkpoint-help
claims:
  - id: help-belay-checkpoint-saves
    text: Save the working tree, if it has changed
    canaries: [checkpoint/round-trip, checkpoint/changes]
  - id: help-belay-checkpoint-message
    text: A note to show in the log
    canaries: [checkpoint/log]
