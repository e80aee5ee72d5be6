fixture: observer
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{observe: {network: {only: []}}, during: [{run: ls}]}]
      FAIL [{observe: {network: {only: []}}, during: [{run: ': >/dev/tcp/127.0.0.1/81', exit: 1}]}]
      FAIL [{observe: {network: {only: []}}, during: [{run: 'echo >/dev/udp/127.0.0.1/81'}]}]
      FAIL [{observe: {network: {only: []}}, during: [{run: ': >/dev/tcp/a.example.invalid/80', exit: 1}]}]
      PASS [{observe: {network: {only: ['*.example.invalid:443']}}, during: [{run: ': >/dev/tcp/a.example.invalid/80', exit: 1}]}]
      PASS [{observe: {network: {has: [127.0.0.2, 'localhost:81']}}, during: [{run: ': >/dev/tcp/127.0.0.2/81', exit: 1}]}]
      PASS [{observe: {network: {has: ['[::1]:81']}}, during: [{run: ': >/dev/tcp/::1/81', exit: 1}]}]
      PASS [{serve: API}, {observe: {network: {only: [$API]}}, during: [{run: ': >/dev/tcp/127.0.0.1/${API##*:}'}]}]
      FAIL [{serve: API}, {serve: B}, {observe: {network: {only: [$API]}}, during: [{run: ': >/dev/tcp/127.0.0.1/${B##*:}'}]}]
      END
  - {file: .docanary/receipt.json, has: ['127.0.0.1:81 by bash', 'a.example.invalid:53 (a look-up) by bash']}
