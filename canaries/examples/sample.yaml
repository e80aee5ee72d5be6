fixture: examples
subjects: [docanary]
steps:
  - run: |
      printf '~~~console\n%s~~~\n' "$CLAIM_BLOCK" | example 'example: greet >said, then: [{file: said, has: hello}]'
      docanary verify
  - {file: .docanary/receipt.json, has: '"status": "PASS"'}
