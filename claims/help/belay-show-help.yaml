doc: belay-show-help
claims:
  - id: help-show-change
    text: Print the change that landing a task would make
    canaries: [task/show]
  - id: help-show-stat
    text: List the files, with how much each changes
    canaries: [task/show]
