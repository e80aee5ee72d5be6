fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge <<'END'
      PASS [{run: greet, stdout: hello}]
      VACUOUS [{run: greet}]
      VACUOUS {setup: [{run: greet >said}], steps: [{file: said, has: hello}]}
      VACUOUS {subjects: [git], steps: [{run: greet, stdout: hello}]}
      PASS {uncontrolled: too slow, steps: [{run: greet}]}
      END
  - {file: .docanary/receipt.json, has: '"uncontrolled": "too slow"'}
  - {run: docanary verify c5 --deny uncontrolled, exit: 1}
  - run: docanary verify c2 --no-controls
  - {file: .docanary/receipt.json, has: '"uncontrolled": "--no-controls"'}
