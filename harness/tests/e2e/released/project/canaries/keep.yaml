steps:
  - {run: keeper keep, save: KEPT, stdout: {is: $CLAIM_KEEP}}
