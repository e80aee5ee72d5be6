fixture: controlled
subjects: [docanary]
steps:
  - write:
      README.md: |
        `--dry-run` spares it.
      tidy.1: |
        .TP
        .B \-n, \-\-dry\-run
        Remove nothing.
        Only look.
        Leave all alone.
        The default is off.
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: opens, text: --dry-run spares it., canaries: [plain]}
      claims/man.yaml: |
        doc: tidy.1
        claims:
          - {id: spares, text: Remove nothing., canaries: [spares]}
          - {id: blind, text: Only look., canaries: [blind]}
          - {id: unused, text: Leave all alone., canaries: [plain]}
          - {id: default, text: The default is off., canaries: [plain]}
        prose: ["-n, --dry-run"]
      canaries/spares.yaml: "steps: [{write: {old.log: x}}, {run: tidy --dry-run, stdout: keeps}, {file: old.log}]"
      canaries/blind.yaml: "steps: [{run: tidy --dry-run, stdout: keeps}]"
      canaries/plain.yaml: "steps: [{run: tidy, stdout: keeps}]"
  - run: docanary verify 2>&1
    exit: 1
    stdout:
      has: [PASS spares, VACUOUS blind, PASS unused, PASS default, "`unused` describes `--dry-run` or `-n`", "`opens` describes `--dry-run`"]
      lacks: ["`spares` describes", "`default` describes"]
