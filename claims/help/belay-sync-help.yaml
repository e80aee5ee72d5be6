doc: belay-sync-help
claims:
  - id: help-sync-base
    text: Bring a task up to its base branch
    canaries: [task/sync]
