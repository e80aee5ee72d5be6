fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: "{timeout: 2s, steps: [{run: greet | grep hello || sleep 600, name: waits}]}"}
  - run: docanary verify
  - {file: .docanary/receipt.json, has: ['"result": "caught"', '"detail": "waits"']}
