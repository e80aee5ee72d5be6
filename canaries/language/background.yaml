fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{start: p, run: 'cat; exit 3'}, {send: p, line: a}, {await: p, stdout: a}, {wait: p, exit: 3}]
      FAIL [{start: p, run: exit 3}, {wait: p}]
      FAIL [{start: p, run: 'kill -ABRT $$'}]
      FAIL [{start: p, run: 'exit 127'}]
      PASS [{start: p, run: 'exit 1'}]
      PASS [{start: p, run: 'echo e >&2; touch f; cat'}, {await: p, stderr: e}, {await: p, file: f}]
      FAIL [{start: p, run: echo a}, {await: p, stdout: b}]
      FAIL [{start: p, run: echo a}, {await: p, stdout: a}, {await: p, stdout: a}]
      PASS [{start: p, run: 'trap : TERM; sh -c "echo up; exec sleep 30"'}, {await: p, stdout: up}, {kill: p}, {wait: p, exit: 143}]
      PASS [{start: p, run: 'trap : USR1; sh -c "echo up; cat"'}, {await: p, stdout: up}, {kill: p, signal: USR1, children: false}, {wait: p, exit: 0}]
      PASS [{race: 8, run: test $COPY = 1 || exit 3, exits: {0: 1, 3: 7}}]
      FAIL [{race: 8, run: 'true', exits: {0: 1, 3: 7}}]
      FAIL [{start: p, run: echo a}, {wait: p, stdout: b}]
      FAIL [{start: p, run: echo a}, {wait: p, stderr: a}]
      PASS [{race: 4, run: 'touch $COPY; until test -e 1 -a -e 2 -a -e 3 -a -e 4; do sleep 0.01; done'}]
      FAIL [{start: p, run: 'kill -SEGV $$'}]
      FAIL [{start: p, run: 'exit 126'}]
      END
  - {file: .docanary/receipt.json, lacks: timed out}
