subjects: [belay]
env: {BELAY_HOME: ../belay}
setup:
  - write: {../drive/f: {size: 200KiB}}
  - {run: belay checkpoint; rm f, in: ../drive}
steps:
  - run: mv ../drive ../away; belay prune; mv ../away ../drive
  - {run: belay rollback 1 --yes; test -s f, in: ../drive}
  - {run: belay checkpoint; rm -r ../drive; belay prune --forget ../drive, stdout: dropped 2}
  - {file: ../belay/store, max-bytes: 100KiB}
  - {name: other projects are untouched, run: belay diff 1}
  - {name: a folder that is still there, run: belay prune --forget ., stdout: dropped 1}
  - {run: belay log --json, stdout: {is: "[]"}}
