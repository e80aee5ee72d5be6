fixture: greeter
subjects: [docanary]
steps:
  - write: {claims/readme.yaml: {template: $CLAIM_BLOCK}}
  - {run: docanary verify --deny uncontrolled, stdout: 1 PASS}
