doc: belay-diff-help
claims:
  - id: help-belay-diff-shows
    text: Show what a rollback would change, as a unified diff
    canaries: [checkpoint/diff]
  - id: help-belay-diff-which
    text: "A number or an id from `belay log`"
    canaries: [checkpoint/log]
  - id: help-belay-diff-paths
    text: Only these files and folders
    canaries: [checkpoint/paths]
