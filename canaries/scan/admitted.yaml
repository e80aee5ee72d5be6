fixture: scanned
subjects: [docanary]
steps:
  - run: |
      printf '%s\n' 'extractor: off' 'subjects: {keeper: {path: bin/keeper}}' "$CLAIM_BLOCK" >docanary.yaml
  - write: {README.md: "`keeper save --forced` and `keeper restore`\n"}
  - {run: docanary verify, stdout: "2 derived checks: 1 PASS, 1 KNOWN"}
