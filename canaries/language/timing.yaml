fixture: judge
subjects: [docanary]
steps:
  - name: WORK keeps a script busy for some milliseconds
    run: |
      sed 's/WORK/for ((i = 0; i < 3000; i++)); do :; done/' <<'END' | judge --no-controls
      FAIL [{start: p, run: 'WORK; touch f; cat'}, {file: f, absent: true}]
      FAIL [{start: p, run: 'WORK'}, {send: p, line: a}]
      FAIL [{start: p, run: 'WORK'}, {kill: p}]
      FAIL [{start: p, run: 'WORK; no-such-program'}]
      FAIL [{run: '{ WORK; echo a; } &', stdout: {lacks: a}}]
      PASS [{start: p, run: 'sleep 30; touch f'}, {file: f, absent: true}]
      PASS [{start: p, run: 'ulimit -t 2; while :; do :; done'}, {kill: p, signal: KILL}]
      END
