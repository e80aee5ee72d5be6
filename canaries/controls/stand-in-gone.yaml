fixture: judge
subjects: [docanary]
steps:
  - write: {bin/greet: {mode: 755, text: "#!/bin/sh\necho hello\nexec cat\n"}}
  - run: |
      echo 'version: 2' >>docanary.yaml
      judge <<'END'
      VACUOUS [{start: s, run: greet}, {await: s, stdout: hello}, {send: s, line: a}, {kill: s}]
      PASS [{start: s, run: greet}, {await: s, stdout: hello}, {send: s, line: ping}, {await: s, stdout: ping}]
      END
