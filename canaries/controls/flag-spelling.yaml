fixture: controlled
subjects: [docanary]
steps:
  - write:
      README.md: "Give `--keep`.\n\nGive `-f`.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: joined, text: Give --keep., canaries: [greet]}
          - {id: clustered, text: Give -f., canaries: [greet]}
      canaries/greet.yaml: "{subjects: [greet], steps: [{run: greet --keep=5 -rf, stdout: hello}]}"
  - {run: docanary verify, exit: 1, stderr: {has: [VACUOUS joined, PASS clustered]}}
