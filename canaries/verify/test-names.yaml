# The reports are those that the runners wrote.
fixture: greeter
subjects: [docanary]
steps:
  - run: |
      echo "{doc: README.md, claims: [{id: a, text: greet always prints hello., tests: ['$CLAIM_NAME']}]}" >claims/readme.yaml
      docanary verify --junit "$PROJECT/harness/src/run/junit/samples/$CLAIM_RUNNER.xml"
    stderr: PASS a
