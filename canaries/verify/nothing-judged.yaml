fixture: greeter
subjects: [docanary]
steps:
  - run: docanary verify
  - {file: .docanary/receipt.json}
  - write: {docanary.yaml: "subjects: {greet: {build: 'false', path: bin/greet}}"}
  - {run: docanary verify, exit: 2}
  - {file: .docanary/receipt.json, absent: true}
  - write: {docanary.yaml: "subjects: ["}
  - {run: docanary verify, exit: 2, stderr: docanary.yaml}
