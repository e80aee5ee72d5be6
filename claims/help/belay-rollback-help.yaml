doc: belay-rollback-help
claims:
  - id: help-belay-rollback-restores
    text: Restore a checkpoint, after saving the present state
    canaries: [checkpoint/round-trip, checkpoint/undo]
  - id: help-belay-rollback-which
    text: "A number or an id from `belay log`"
    canaries: [checkpoint/log]
  - id: help-belay-rollback-paths
    text: Only these files and folders
    canaries: [checkpoint/paths]
  - id: help-belay-rollback-yes
    text: Do not ask
    canaries: [checkpoint/asks, checkpoint/terminal]
