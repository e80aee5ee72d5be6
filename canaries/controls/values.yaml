fixture: greeter
subjects: [docanary]
steps:
  - write:
      README.md: "| N | Word | Lone |\n|-|-|-|\n| 5 | a | x |\n| 9 | b | x |\n"
      claims/readme.yaml: "{doc: README.md, claims: [{id: t, table: {n: N, w: Word, l: Lone}, canaries: [greet]}]}"
      canaries/greet.yaml: |
        subjects: []
        steps: [{run: 'echo $CLAIM_N$CLAIM_W$CLAIM_L', stdout: {matches: '^([56]a|9b)x$'}}]
  - run: docanary verify
  - file: .docanary/receipt.json
    has: ['$CLAIM_N is \"4\"', '$CLAIM_W is \"b\"', '$CLAIM_L is \"xqzzyv\"']
  - write: {canaries/greet.yaml: "{subjects: [], steps: [{run: test $CLAIM_L = x}]}"}
  - {run: docanary verify, exit: 1, stdout: VACUOUS}
