fixture: greeter
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "subjects: {greet: {build: 'cp bin/greet made; mv draft README.md', path: made}}"
  - run: mv README.md draft; echo Not yet. >README.md
  - run: docanary verify
  - {file: .docanary/receipt.json, has: ['"status": "PASS"', '"result": "caught"']}
  - name: a build would now fail
    run: docanary verify --subject greet=bin/greet
  - {file: .docanary/receipt.json, has: bin/greet}
