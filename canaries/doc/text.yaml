# The document is strict, so the claim binds only if it is all of the text. Each table names its
# first column after the extension of its format.
fixture: doc-reader
subjects: [docanary]
steps:
  - run: |
      . ./claim.sh
      doc=page.${CLAIM_MD:+md}${CLAIM_RST:+rst}${CLAIM_ADOC:+adoc}${CLAIM_MAN:+1}
      written=${CLAIM_MD:-}${CLAIM_RST:-}${CLAIM_ADOC:-}${CLAIM_MAN:-}
      written=${written//'\n'/$'\n'}
      printf '%s\n' "${written//'\t'/$'\t'}" > "$doc"
      binds "$doc" "$CLAIM_TEXT"
