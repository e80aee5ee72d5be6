subjects: [docanary]
fixture: claim-project
steps:
  - write:
      README.md: "# Linux\n## Limits\nNo cap.\n# macOS\n## Limits\nNo cap.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: twice, text: No cap., occurs: 2, canaries: [passes]}
          - {id: section, text: No cap., under: macOS, canaries: [passes]}
          - {id: path, text: No cap., under: Linux > Limits, canaries: [passes]}
  - {run: docanary check, stdout: 3 matched}
  - run: |
      echo '  - {id: once, text: No cap., canaries: [passes]}' >> claims/readme.yaml
      echo '  - {id: thrice, text: No cap., occurs: 3, canaries: [passes]}' >> claims/readme.yaml
      echo '  - {id: either, text: No cap., under: Limits, canaries: [passes]}' >> claims/readme.yaml
  - {run: docanary check, exit: 1, stdout: {has: ["3 matched, 3 stale", "lines 3, 6"]}}
  - write:
      README.md: "On Linux:\n\n| Cap |\n|---|\n| 1 |\n\nOn macOS:\n\n| Cap |\n|---|\n| 2 |\n"
      claims/readme.yaml: |
        doc: README.md
        claims: [{id: twin, table: {cap: Cap}, under: "On macOS:", canaries: [two]}]
        prose: [Cap]
      canaries/two.yaml: "steps: [{run: 'test $CLAIM_CAP = 2'}]\n"
  - {name: twin tables, run: docanary verify --no-controls, stdout: 1 PASS}
