doc: belay-log-help
claims:
  - id: help-belay-log-lists
    text: List this tree's checkpoints, newest first
    canaries: [checkpoint/log]
  - id: help-belay-log-json
    text: "Print an array of {number, id, time, message}"
    canaries: [checkpoint/log]
