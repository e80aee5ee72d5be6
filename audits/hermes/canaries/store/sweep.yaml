fixture: four-projects
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - name: p1 is deleted, p2 is idle for 8 days and p3 for 6
    run: |
      rm -rf ../p1
      sed -i "/\/p2\"/s/\"last_touch\": [0-9]*/\"last_touch\": $((NOW - 8 * 86400))/" $STORE/projects/*
      sed -i "/\/p3\"/s/\"last_touch\": [0-9]*/\"last_touch\": $((NOW - 6 * 86400))/" $STORE/projects/*
      echo $((NOW - 23 * 3600)) >$STORE/../.last_prune
  - write:
      $HERMES_HOME/checkpoints/legacy-old: {folder: true, age: 8d}
      $HERMES_HOME/checkpoints/legacy-new: {folder: true, age: 6d}
  - name: no sweep within a day of the last
    unchanged: [$HERMES_HOME/checkpoints]
    during:
      - {run: hermes chat -Q -q go, stdout: turn-over}
  - run: ['echo $((NOW - 25 * 3600)) >$STORE/../.last_prune', hermes chat -Q -q go]
  - {run: hermes checkpoints, stdout: {has: [/p3, /p4, legacy-new], lacks: [/p1, /p2, legacy-old]}}
  - {file: $STORE, max-bytes: 2500KiB}
