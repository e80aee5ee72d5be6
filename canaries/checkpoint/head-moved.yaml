fixture: baseline
subjects: [belay]
steps:
  - run: belay checkpoint; echo edited >README.md
  - {name: silent while HEAD stays, run: belay diff 1, stdout: edited, stderr: {lacks: HEAD}}
  - {run: git rev-parse --short=12 HEAD, save: OLD}
  - {run: git commit -qam edit; git rev-parse --short=12 HEAD, save: NEW}
  - {run: belay diff 1, stderr: {has: [HEAD has moved, from $OLD to $NEW]}}
  - {name: before it asks, run: belay rollback 1, exit: 3, stderr: HEAD has moved}
  - {run: belay rollback 1 --yes, stderr: HEAD has moved}
  - {name: the commit now shows as reverted, run: git diff HEAD, stdout: "-edited"}
