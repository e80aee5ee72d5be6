fixture: greeter
subjects: [docanary]
steps:
  - write:
      README.md: "One.\n\nTwo.\n"
      claims/readme.yaml: |
        doc: README.md
        claims: [{id: a, text: One., canaries: [greet]}, {id: b, text: Two., canaries: [greet]}]
      canaries/greet.yaml: "steps: [{run: 'pwd; false'}]"
  - {run: docanary verify, exit: 1}
  - run: grep '"stdout":' .docanary/receipt.json | uniq -c
    stdout: {matches: '\A *2 [^\n]*\z'}
