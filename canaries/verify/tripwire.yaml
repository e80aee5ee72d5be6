fixture: greeter
subjects: [docanary]
steps:
  - run: docanary verify
  - {file: .docanary/receipt.json, has: '"unchanged": true'}
  - write: {canaries/greet.yaml: "steps: [{run: 'chmod +x $PROJECT/README.md; greet', stdout: hello}]"}
  - {run: docanary verify, exit: 1}
  - {file: .docanary/receipt.json, has: ['"unchanged": false', '"status": "PASS"']}
  - run: git checkout -q .; echo spoilt >.git/index
  - {run: docanary verify 2>&1, stdout: {has: [warning, cannot read]}}
  - {file: .docanary/receipt.json, has: '"repository": null'}
