fixture: observer
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{run: mkfifo ask done}, {start: daemon, run: 'read <ask; : >made; echo >done'}, {observe: {writes: {only: []}}, during: [{run: 'echo >ask; read <done'}]}, {file: made}]
      PASS [{write: {old: a}}, {observe: {reads: {never: [old], has: [new]}}, during: [{run: mv old new; cat new}]}]
      PASS [{start: daemon, run: 'exec git credential-cache--daemon $PWD/d/socket'}, {await: daemon, stdout: ok}, {observe: {writes: {only: []}}, during: [{run: 'git credential-cache --socket $PWD/d/socket exit'}]}, {wait: daemon}, {file: d/socket, absent: true}]
      END
