fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{run: 'test -t 0; test -t 1; stty size >/dev/tty; echo two >&2', tty: true, stdout: {is: "24 80\ntwo\n"}}]
      FAIL [{run: 'test -t 0 || test -t 1 || test -t 2 || : </dev/tty'}]
      PASS [{run: 'read -r word </dev/tty', tty: true, stdin: "typed\n", stdout: typed}]
      PASS [{start: p, tty: true, run: 'read -sp Word: w; echo got ${#w}'}, {await: p, stdout: 'Word:'}, {send: p, line: hidden}, {wait: p, stdout: {has: got 6, lacks: hidden}}]
      END
  - write: {canaries/1.yaml: 'steps: [{run: ls, tty: true, stderr: {lacks: error}}]'}
  - {run: docanary check, exit: 2, stderr: would check nothing}
