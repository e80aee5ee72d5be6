fixture: task-worktree
subjects: [belay]
setup:
  - in: $TASK
    run: |
      for name in t middle; do
        touch "$name"; belay wip -m "$name"
        cd "$(belay start "$(test $name = t && echo middle || echo top)")"
      done
      touch top
steps:
  - {run: belay land t -m t, stderr: middle now lands on main}
  - {run: belay drop middle, stderr: top now lands on main}
  - run: belay land top -m top
  - {git: ., changed: {main~: [t], main: [top]}, worktrees: 1, clean: true}
