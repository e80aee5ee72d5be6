# It looks at its own sandbox, so the changed cells are its controls.
subjects: []
steps:
  - run: '[ "$(printenv "$CLAIM_NAME")" = "${CLAIM_VALUE/\$SANDBOX/$SANDBOX}" ]'
