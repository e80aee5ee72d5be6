steps:
  - {start: keeper, run: keeper listen}
  - {await: keeper, stdout: ready}
  - {send: keeper, line: hello}
  - {wait: keeper, stdout: heard hello}
  - {start: idle, run: sleep 60}
  - {kill: idle, signal: TERM}
