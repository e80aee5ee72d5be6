fixture: controlled
subjects: [docanary]
steps:
  - run: |
      judge <<'END'
      PASS [{run: greet, stdout: hello}, {run: tidy, stdout: keeps}]
      VACUOUS [{run: greet, stdout: hello}, {run: tidy}]
      VACUOUS [{run: greet}, {run: tidy, stdout: keeps}]
      PASS {subjects: [greet], steps: [{run: greet, stdout: hello}, {run: tidy}]}
      PASS {setup: [{run: tidy}], steps: [{run: greet, stdout: hello}]}
      VACUOUS [{run: $PROJECT/bin/greet, stdout: hello}]
      END
    stdout: '`steps` ran no subject'
