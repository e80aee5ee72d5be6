fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{run: touch a}, {run: test -e a}]
      FAIL [{run: 'false'}, {run: 'echo later; false'}]
      FAIL [{run: 'false; true'}]
      FAIL [{run: echo $UNSET}]
      FAIL [{run: false | cat}]
      PASS [{run: 'cat; echo $A; pwd >&2', stdin: in, env: {A: b}, in: ../tmp, stdout: inb, stderr: /tmp}]
      PASS [{run: exit 3, exit: 3}, {run: exit 3, exit: nonzero}]
      FAIL [{run: exit 4, exit: 3}]
      FAIL [{run: exit 126, exit: nonzero}]
      FAIL [{run: exit 127, exit: nonzero}]
      FAIL [{run: kill $$, exit: nonzero}]
      PASS [{run: echo ' a ', save: A}, {run: test "$A" = a}]
      FAIL [{run: ['true', 'false', 'true']}]
      FAIL [{todo: more}]
      FAIL [{run: 'true', exit: nonzero}]
      FAIL [{run: echo a, stderr: a}]
      FAIL [{run: echo a >&2, stdout: a}]
      END
  - {file: .docanary/receipt.json, lacks: later}
