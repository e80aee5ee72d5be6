doc: belay-help
claims:
  - id: help-belay-verbose
    text: Show each git command and check as it starts
    canaries: [task/verbose]
  - id: help-belay-verb-checkpoint
    text: Save the working tree, if it has changed
    canaries: [checkpoint/round-trip, checkpoint/changes]
  - id: help-belay-verb-log
    text: List this tree's checkpoints, newest first
    canaries: [checkpoint/log]
  - id: help-belay-verb-diff
    text: Show what a rollback would change, as a unified diff
    canaries: [checkpoint/diff]
  - id: help-belay-verb-rollback
    text: Restore a checkpoint, after saving the present state
    canaries: [checkpoint/round-trip, checkpoint/undo]
  - id: help-belay-verb-status
    text: Show the store's size, projects, tasks, settings and hooks
    canaries: [checkpoint/status]
  - id: help-belay-verb-prune
    text: Apply retention and the size cap to every project
    canaries: [checkpoint/auto-prune, checkpoint/cap, checkpoint/age-setting]
  - id: help-belay-verb-exit-status
    text: "Exit status: 0 done or nothing to do, 1 failed, 2 usage, 3 refused by a guard."
    canaries: [checkpoint/exit-status]
  - id: help-belay-verb-completions
    text: Print a completion script for a shell
    canaries: [checkpoint/shell-files]
  - id: help-belay-verb-man
    text: Write the man pages into a folder
    canaries: [checkpoint/shell-files]
