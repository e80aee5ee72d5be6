fixture: controlled
subjects: [docanary]
steps:
  - write:
      README.md: "It keeps 5 of kind x.\n"
      claims/readme.yaml: "{doc: README.md, claims: [{id: t, text: 'It keeps {n} of kind {w}.', values: [n, w], canaries: [greet]}]}"
      canaries/greet.yaml: "{subjects: [], steps: [{run: echo $CLAIM_N$CLAIM_W, stdout: {matches: '^[56]x$'}}]}"
  - name: 6 is missed, and 4 is enough
    run: docanary verify
  - {file: .docanary/receipt.json, has: ['$CLAIM_N is \"4\"', '$CLAIM_W is \"xqzzyv\"']}
  - write: {canaries/greet.yaml: "{subjects: [], steps: [{run: test $CLAIM_W = x}]}"}
  - {run: docanary verify, exit: 1, stdout: VACUOUS}
