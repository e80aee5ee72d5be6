fixture: controlled
subjects: [docanary]
steps:
  - write:
      README.md: "Say `--keep 3 --dry-run`.\n\n| Word |\n|-|\n| one |\n| other |\n"
      canaries/flags.yaml: "steps: [{run: tidy --keep 3 --dry-run, stdout: keeps}]"
      canaries/greet.yaml: "steps: [{run: 'greet; : $CLAIM_W', stdout: hello}]"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: both-flags, text: Say --keep 3 --dry-run., canaries: [flags], indifferent: {--keep: the default, --dry-run: unseen}}
          - {id: one-flag, text: Say --keep 3 --dry-run., canaries: [flags], indifferent: {--keep: the default, --wet-run: a slip}}
          - {id: both-cells, table: {w: Word}, canaries: [greet], indifferent: {one: any, other: any}}
          - {id: one-cell, table: {w: Word}, canaries: [greet], indifferent: {other: any}}
          - {id: column, table: {w: Word}, canaries: [greet], indifferent: {Word: any}}
  - run: docanary verify 2>&1
    exit: 1
    stdout:
      has: [PASS both-flags, VACUOUS one-flag, PASS both-cells, VACUOUS one-cell, PASS column]
      matches: 'warning.*--wet-run'
  - {file: .docanary/receipt.json, has: ['"--keep": "the default"', '"result": "waived"']}
