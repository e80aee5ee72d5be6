fixture: scanned
subjects: [docanary]
steps:
  - run: |
      case $CLAIM_SAYS in keeper*) echo "\`$CLAIM_SAYS\`" ;; *) echo "$CLAIM_SAYS" ;; esac >said.md
      docanary scan README.md said.md --json >found.json || test $? = 1
      grep -A5 '"doc": "said.md"' found.json | tr -d '`\n'
    stdout: {has: ['"item": "$CLAIM_ITEM",    "status": "$CLAIM_RESULT"', $CLAIM_BECAUSE]}
