fixture: task-worktree
subjects: [belay]
steps:
  - run: |
      echo 'password = "correct horse"' >plain
      echo "ghp_"q8Zr2LmX7vKd4TnB9wYc1HsF6gJp3AeU5oRi | base64 >encoded
      belay wip -m missed
    in: $TASK
  - {git: $TASK, changed: {HEAD: [encoded, plain]}}
