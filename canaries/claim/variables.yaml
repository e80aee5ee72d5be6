subjects: [docanary]
fixture: claim-project
steps:
  - write:
      README.md: |
        It keeps 1,000 copies for $(days).

        | Mode | Checks |
        |---|---|
        | safe | yes |
        | fast | no |

        ```toml
        keep = 3
        ```
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: values, text: "It keeps {n} copies for {age}.", values: [n, age], canaries: [tells]}
          - {id: table, table: {mode: Mode, checks: Checks}, canaries: [tells]}
          - {id: rows, table: {only: Mode}, rows: [fast], canaries: [tells]}
          - {id: except, table: {rest: Mode}, except-rows: [fast], canaries: [tells]}
          - {id: block, block: keep =, canaries: [tells]}
  - {run: docanary verify, exit: 1}
  - file: .docanary/receipt.json
    has:
      - CLAIM_AGE=$(days),CLAIM_N=1,000
      - CLAIM_CHECKS=yes,CLAIM_MODE=safe
      - CLAIM_CHECKS=no,CLAIM_MODE=fast
      - CLAIM_ONLY=fast
      - CLAIM_REST=safe
      - CLAIM_BLOCK=keep = 3
    lacks: [CLAIM_ONLY=safe, CLAIM_REST=fast]
  - run: sed -i.old 's/1,000/about 9/' README.md
  - {run: docanary check, exit: 1, stdout: 1 stale}
