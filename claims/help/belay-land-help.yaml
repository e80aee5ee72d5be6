doc: belay-land-help
claims:
  - id: help-land-squash
    text: Squash a task's work into one checked commit, and end the task
    canaries: [land/squash, land/checks]
  - id: help-land-resume
    text: Accept the work of a run that was killed or timed out
    canaries: [wip/interrupted]
