fixture: task-worktree
subjects: [belay]
timeout: 20s
setup:
  - write: {.git/hooks/post-commit: {text: "#!/bin/sh\nbelay wip -m again 2>~/said\n", mode: 755}}
steps:
  - {run: touch a; belay wip -m a, in: $TASK}
  - {run: cat ~/said, stdout: "refused: locked"}
  - {git: $TASK, commits: {HEAD: 2}}
