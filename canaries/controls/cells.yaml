fixture: controlled
subjects: [docanary]
steps:
  - write:
      README.md: |
        | Word | Loose | N | Counted |
        |-|-|-|-|
        | a | b | 5 | 7 |
        | c | d | 6 | 8 |
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: word, table: {w: Word}, canaries: [word]}
          - {id: loose, table: {w: Word, l: Loose}, canaries: [loose]}
          - {id: number, table: {n: N}, canaries: [number]}
          - {id: counted, table: {n: Counted}, canaries: [counted]}
      canaries/word.yaml: "{subjects: [], steps: [{run: echo $CLAIM_W, stdout: {matches: '^[ac]$'}}]}"
      canaries/loose.yaml: "{subjects: [], steps: [{run: echo $CLAIM_W$CLAIM_L, stdout: {matches: '^(ab|c[^b]+)$'}}]}"
      canaries/number.yaml: "{subjects: [], steps: [{run: echo $CLAIM_N, stdout: {matches: '^[56]$'}}]}"
      canaries/counted.yaml: "{subjects: [], steps: [{run: seq $CLAIM_N}]}"
  - {run: docanary verify, exit: 1, stderr: {has: [PASS word, VACUOUS loose, PASS number, VACUOUS counted]}}
  - name: version 1 is content with the column's other cell
    run: |
      echo '{extractor: off}' >docanary.yaml
      docanary verify loose
