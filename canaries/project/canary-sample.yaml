fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: {template: $CLAIM_BLOCK}}
  - {run: docanary verify --deny uncontrolled, stdout: 1 PASS}
