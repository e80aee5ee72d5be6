fixture: greeter
subjects: [docanary]
steps:
  - run: docanary verify
  - name: make the receipt's reason longer than the limit
    run: |
      sed 's/"status": "PASS"/"status": "KNOWN"/; /"reason": null/q' .docanary/receipt.json | sed '$d' > big.json
      printf '"reason": "%s"}]}' "$(head -c 1100000 /dev/zero | tr '\0' x)" >> big.json
  - run: docanary report big.json --format github-summary > summary.md
  - {file: summary.md, max-bytes: 1048576, has: Cut to fit}
