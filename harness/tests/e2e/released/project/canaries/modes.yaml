steps:
  - {run: keeper checks "$CLAIM_MODE", stdout: {is: $CLAIM_CHECKS}}
