fixture: four-projects
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - name: p1 is deleted, p2 is idle for 8 days and p3 for 6, and a sweep has just run
    run: |
      rm -rf ../p1
      sed -i "/\/p2\"/s/\"last_touch\": [0-9]*/\"last_touch\": $((NOW - 8 * 86400))/" $STORE/projects/*
      sed -i "/\/p3\"/s/\"last_touch\": [0-9]*/\"last_touch\": $((NOW - 6 * 86400))/" $STORE/projects/*
      date +%s >$STORE/../.last_prune
  - run: hermes checkpoints status
    stdout: {matches: ['Total size: +4\.\d MB', 'Projects: +4$', '/p1 +1 .* orphan', '/p2 +1 +8d ago +live']}
  - run: [hermes checkpoints prune --keep-orphans, hermes checkpoints list >../list]
  - {file: ../list, has: [/p1, /p3], lacks: /p2, matches: '/p4 +1 '}
  - run: [hermes checkpoints prune --retention-days 5, hermes checkpoints list >../list]
  - {file: ../list, has: /p4, lacks: [/p1, /p3]}
  - write: {$HERMES_HOME/checkpoints/legacy-1/HEAD: x}
  - unchanged: [$STORE]
    during:
      - run: hermes checkpoints clear-legacy -f
      - {file: $HERMES_HOME/checkpoints/legacy-1, absent: true}
      - {run: hermes checkpoints clear || true, stdin: "n\n", stdout: Aborted}
  - run: hermes checkpoints clear -f
  - {file: $HERMES_HOME/checkpoints, absent: true}
