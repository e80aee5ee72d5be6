fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: "{subjects: [], for-all: {n: {int: [1, 1000]}}, steps: [{run: 'true'}]}"}
  - run: docanary verify
  - {file: .docanary/receipt.json, has: '"cases": $CLAIM_CASES,'}
  - run: "echo '{subjects: [], for-all: {n: file-name}, cases: 2, steps: [{run: \"true\"}]}' >canaries/greet.yaml"
  - run: docanary verify
  - {file: .docanary/receipt.json, has: '"cases": 2,'}
