fixture: observer
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: {template: $CLAIM_BLOCK}}
  - {run: docanary verify --no-controls, stdout: 1 PASS}
  - run: sed -i 's|cp notes.txt|cat ~/.ssh/id >|' canaries/greet.yaml
  - {run: docanary verify --no-controls, exit: 1, stdout: ~/.ssh/id by cat}
