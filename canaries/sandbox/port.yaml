# git's daemon is a server that prints nothing.
fixture: judge
subjects: [docanary]
boundaries: [network]
optional: not every system offers the boundary
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{start: p, run: 'sleep 0.1; git daemon --listen=127.0.0.1 --port=4001'}, {await: p, port: 4001}, {run: ': >/dev/tcp/127.0.0.1/4001'}]
      FAIL [{start: p, run: sleep 0.1}, {await: p, port: 4002}]
      END
  - {file: .docanary/receipt.json, lacks: timed out}
