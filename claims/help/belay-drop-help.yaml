doc: belay-drop-help
claims:
  - id: help-drop-recoverable
    text: End a task without landing it, keeping its work recoverable
    canaries: [task/drop]
