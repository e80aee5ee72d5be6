fixture: greeter
subjects: [docanary]
steps:
  - run: |
      race() { echo "steps: [{race: $1, run: greet}]" >canaries/greet.yaml; }
      race "$CLAIM_MOST"
      docanary check
      race $((CLAIM_MOST + 1))
      docanary check
    exit: 2
    stderr: from 1 to $CLAIM_MOST copies
