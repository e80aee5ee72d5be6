doc: belay-status-help
claims:
  - id: help-belay-status-shows
    text: Show the store's size, projects, tasks, settings and hooks
    canaries: [checkpoint/status]
  - id: help-belay-status-json
    text: Print one JSON object
    canaries: [checkpoint/status]
