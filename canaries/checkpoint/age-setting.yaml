fixture: baseline
subjects: [belay]
env: {DAY: 86400}
setup:
  - run: git config --global belay.retentionDays 5; git config belay.retentionDays 1
  - run: export BELAY_NOW=0; belay checkpoint -m older; touch f; belay checkpoint -m newest
  - run: mkdir ../idle; cd ../idle; BELAY_NOW=0 belay checkpoint -m idle
steps:
  - {name: the repository's value is ignored, run: BELAY_NOW=$((4 * DAY)) belay prune, stdout: dropped 0}
  - {run: BELAY_NOW=$((6 * DAY)) belay prune, stdout: dropped 2}
  - {name: the newest is kept, run: belay log, stdout: {has: newest, lacks: older}}
  - {run: belay log --json, in: ../idle, stdout: {is: "[]"}}
