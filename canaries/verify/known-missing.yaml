fixture: greeter
subjects: [docanary]
steps:
  - run: "echo '    known: it is broken' >>claims/readme.yaml"
  - write: {canaries/greet.yaml: "steps: [{run: greet, stdout: bye}]"}
  - {run: docanary verify 2>&1, stdout: {has: KNOWN, lacks: warning}}
  - write: {canaries/greet.yaml: "steps: [{run: grete, stdout: bye}]"}
  - {run: docanary verify 2>&1, stdout: {has: KNOWN, matches: 'warning.*could not run a command'}}
