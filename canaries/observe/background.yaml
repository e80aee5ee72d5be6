fixture: observer
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      FAIL [{observe: {writes: {only: []}}, during: [{start: p, run: 'read; : >late'}]}, {send: p, line: go}, {wait: p}]
      PASS [{observe: {writes: {only: []}}, during: [{start: p, run: read}]}, {run: ': >other'}, {send: p, line: go}, {wait: p}]
      PASS [{observe: {writes: {only: []}}, during: [{write: {a: b}}, {run: cat a}]}]
      END
  - write:
      canaries/1.yaml: 'steps: [{start: p, run: cat}, {observe: {reads: {only: []}}, during: [{send: p, line: a}]}]'
  - {run: docanary check, exit: 2, stderr: outside `during`}
  - run: "sed -i 's/send: p, line/await: p, stdout/' canaries/1.yaml"
  - {run: docanary check, exit: 2, stderr: outside `during`}
