fixture: controlled
subjects: [docanary]
steps:
  - write:
      README.md: "Plain.\n\nGive `--dry-run`.\n\nGive `--keep`.\n\nIt keeps 5.\n\n| N |\n|-|\n| 5 |\n\nDeclared.\n\nTwo.\n\nFails.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: plain, text: Plain., canaries: [plain]}
          - {id: switch, text: Give --dry-run., canaries: [switch]}
          - {id: option, text: Give --keep., canaries: [option]}
          - {id: value, text: 'It keeps {n}.', values: [n], canaries: [value]}
          - {id: cell, table: {n: N}, canaries: [value]}
          - {id: declared, text: Declared., canaries: [declared]}
          - {id: two, text: Two., canaries: [two]}
          - {id: fails, text: Fails., canaries: [fails]}
      canaries/plain.yaml: "{subjects: [greet], setup: [{run: 'true', name: prepares}], steps: [{run: greet, stdout: hello}, {run: 'true', name: ends}]}"
      canaries/switch.yaml: "{subjects: [tidy], steps: [{write: {old.log: x}}, {run: tidy --dry-run, stdout: keeps}, {file: old.log}]}"
      canaries/option.yaml: "{subjects: [tidy], steps: [{run: tidy --keep 5, stdout: keeps 5}]}"
      canaries/value.yaml: "{subjects: [], steps: [{run: test $CLAIM_N = 5}]}"
      canaries/declared.yaml: "{subjects: [], steps: [{run: greet}], controls: [{replace: {greet: exit 1}}]}"
      canaries/two.yaml: "steps: [{run: 'greet; tidy', stdout: {has: [hello, keeps]}}]"
      canaries/fails.yaml: "steps: [{run: greet, stdout: bye}]"
  - run: |
      controls() { { docanary -v verify "$@" 2>&1 || true; } | { grep -c 'under a control' || true; }; }
      for id in plain switch option value cell declared two fails; do echo "$id $(controls $id)"; done
      echo "off $(controls plain --no-controls)"
    stdout: {is: "plain 1\nswitch 2\noption 3\nvalue 1\ncell 2\ndeclared 1\ntwo 3\nfails 0\noff 0"}
  - run: docanary -v verify plain 2>&1 | grep -oE '(prepares|ends)$' | xargs
    stdout: {is: prepares ends prepares}
