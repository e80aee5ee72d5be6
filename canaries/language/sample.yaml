fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: {template: $CLAIM_BLOCK}}
  - run: mkdir fixtures; cp "$PROJECT/fixtures/baseline.yaml" fixtures
  - run: docanary verify
  - {file: .docanary/receipt.json, has: ['"status": "PASS"', '"detail": "one more commit"']}
