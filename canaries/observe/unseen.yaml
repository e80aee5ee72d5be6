fixture: observer
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{run: mkfifo ask done}, {start: daemon, run: 'read <ask; : >made; echo >done'}, {observe: {writes: {only: []}}, during: [{run: 'echo >ask; read <done'}]}, {file: made}]
      PASS [{write: {old: a}}, {observe: {reads: {never: [old], has: [new]}}, during: [{run: mv old new; cat new}]}]
      END
