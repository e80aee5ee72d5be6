subjects: [belay]
setup:
  - run: git config --global belay.maxSize 200k; belay checkpoint -m older
  - write: {f: {size: 300KiB}}
steps:
  - {run: belay checkpoint, stderr: {has: [over the cap, "this tree's newest"]}}
  - {run: belay prune, stderr: over the cap}
  - {run: belay status, stdout: {has: [over the cap, "this tree's newest"]}}
  - {run: belay log, stdout: {lacks: older}}
  - run: mv f ../f; belay rollback 1 --yes; cmp f ../f
