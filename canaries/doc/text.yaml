# The document is strict, so the claim binds only if it is all of the text.
fixture: doc-reader
subjects: [docanary]
steps:
  - run: |
      . ./claim.sh
      printf '%b\n' "$CLAIM_WRITTEN" > README.md
      binds README.md "$CLAIM_TEXT"
