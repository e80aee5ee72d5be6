steps:
  - {run: eval "$CLAIM_BLOCK", stdout: "3"}
