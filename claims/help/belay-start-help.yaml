doc: belay-start-help
claims:
  - id: help-start-worktree
    text: Begin a task in a worktree of its own, and print its folder
    canaries: [task/worktree]
  - id: help-start-branch
    text: its branch is belay/NAME
    canaries: [task/worktree]
  - id: help-start-in-place
    text: Work in this checkout instead, after a checkpoint
    canaries: [task/in-place]
