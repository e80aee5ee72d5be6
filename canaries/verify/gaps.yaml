fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: "{needs: [no-such-program], steps: [{run: greet}]}"}
  - {run: docanary verify 2>&1, exit: 1, stdout: The gate does not hold.}
  - {run: docanary verify --allow not-run 2>&1, stdout: The gate holds.}
  - run: "echo '{needs: [no-such-program], optional: rare, steps: [{run: greet}]}' >canaries/greet.yaml"
  - run: docanary verify
  - {run: docanary verify --deny optional, exit: 1}
  - write: {canaries/greet.yaml: "{os: [windows], steps: [{run: greet}]}"}
  - run: docanary verify
  - run: "sed 's/canaries: .*/not-run: no disk/' claims/readme.yaml >new; mv new claims/readme.yaml"
  - run: docanary verify
  - {run: docanary verify --deny not-run, exit: 1}
