fixture: controlled
subjects: [docanary]
steps:
  - write:
      README.md: |
        Give `--dry-run` to spare it.

        Give `--dry-run` to see.

        Say `--keep 5` for five.

        Say `--keep 3` for three.

        It keeps three.

        Without `--keep` it is three.

        ```console
        $ tidy --keep 3
        keeps 3
        ```
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: spares, text: Give --dry-run to spare it., canaries: [spares]}
          - {id: blind, text: Give --dry-run to see., canaries: [blind]}
          - {id: five, text: Say --keep 5 for five., canaries: [five]}
          - {id: three, text: Say --keep 3 for three., canaries: [three]}
          - {id: shares, text: It keeps three., canaries: [three]}
          - {id: unused, text: Without --keep it is three., canaries: [blind]}
          - {id: example, example: tidy --keep 3}
      canaries/spares.yaml: "steps: [{write: {old.log: x}}, {run: tidy --dry-run, stdout: keeps}, {file: old.log}]"
      canaries/blind.yaml: "steps: [{run: tidy --dry-run, stdout: keeps}]"
      canaries/five.yaml: "steps: [{run: tidy --keep 5, stdout: keeps 5}]"
      canaries/three.yaml: "steps: [{run: tidy --keep 3, stdout: keeps 3}]"
  - run: docanary verify
    exit: 1
    stdout: --keep is dropped with the word after it
    stderr: {has: [PASS spares, VACUOUS blind, PASS five, VACUOUS three, PASS shares, PASS unused, PASS example]}
