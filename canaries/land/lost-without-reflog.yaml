fixture: baseline
subjects: [belay]
setup:
  - run: |
      add() { touch "$1"; git add "$1"; git commit -qm "$1"; }
      add at-start; task=$(belay start t)
      add synced; belay sync t
      add merged; git -C "$task" merge -q main
      git reset -q --hard HEAD~3; git reflog expire --expire=all --all
steps:
  - run: belay land t -m work
  - {git: ., changed: {main: [merged]}}
