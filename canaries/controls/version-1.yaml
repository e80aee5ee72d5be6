fixture: controlled
subjects: [docanary]
steps:
  - write:
      README.md: "Say `--keep 3`.\n"
      claims/readme.yaml: "{doc: README.md, claims: [{id: a, text: Say --keep 3., canaries: [greet]}]}"
      canaries/greet.yaml: "steps: [{run: tidy --keep 3}, {run: greet, stdout: hello}]"
  - {run: docanary verify, exit: 1}
  - {file: .docanary/receipt.json, has: ['"tidy does nothing"', is dropped]}
  - run: |
      sed -i.old 's/version: 2/version: 1/' docanary.yaml
      docanary verify
  - {file: .docanary/receipt.json, has: greet or tidy does nothing, lacks: is dropped}
