doc: belay-wip-help
claims:
  - id: help-wip-own-changes
    text: Commit the task's own changes as work in progress
    canaries: [wip/own-paths]
  - id: help-wip-resume
    text: Accept the work of a run that was killed or timed out
    canaries: [wip/interrupted]
  - id: help-wip-paths
    text: Commit only these files and folders
    canaries: [wip/own-paths]
