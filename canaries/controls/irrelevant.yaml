fixture: greeter
subjects: [docanary]
steps:
  - run: |
      for file in README.md claims/readme.yaml; do
        sed 's/prints hello/bakes bread/' $file >new
        mv new $file
      done
  - run: docanary verify
  - {file: .docanary/receipt.json, has: [bakes bread, '"status": "PASS"'], lacks: uncontrolled}
