fixture: observer
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{observe: {programs: {only: [], never: [ls]}}, during: [{run: echo}]}]
      FAIL [{observe: {programs: {never: [ls]}}, during: [{run: 'sh -c "sh -c ls"'}]}]
      PASS [{observe: {programs: {only: [l?], has: [ls], never: [cat]}}, during: [{run: ls}]}]
      FAIL [{observe: {programs: {has: [ls, cat]}}, during: [{run: ls}]}]
      FAIL [{observe: {programs: {never: [no-such-program]}}, during: [{run: no-such-program, exit: 127}]}]
      END
  - {file: .docanary/receipt.json, has: [ls by sh, no-such-program by bash]}
