fixture: task-worktree
subjects: [belay]
setup:
  - {run: touch a; belay checkpoint -m earlier, in: $TASK}
  - run: belay drop t
steps:
  - run: cd "$(belay start t)"; touch b; belay checkpoint -m later >/dev/null; belay log
    stdout: {has: later, lacks: earlier}
