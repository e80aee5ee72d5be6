fixture: task-worktree
subjects: [belay]
setup:
  - {run: touch a; belay wip -m a, in: $TASK}
  - run: git commit -q --allow-empty -m one; git commit -q --allow-empty -m two
steps:
  - {run: belay status, stdout: "1 ahead, 2 behind, clean"}
  - {run: touch "$TASK/b"; belay status, stdout: "1 ahead, 2 behind, dirty"}
  - {run: belay status --json, stdout: {has: ['"ahead": 1', '"behind": 2', '"dirty": true']}}
