fixture: statuses
subjects: [docanary]
steps:
  - run: mv all/{FAIL,KNOWN,PASS}.yaml claims
  - {run: docanary verify, exit: 1}
  - {file: .docanary/receipt.json, has: ['"ok": false', '"complete": true']}
  - run: docanary verify PASS
  - {file: .docanary/receipt.json, has: ['"ok": true', '"complete": false', NOT RUN]}
  - {run: docanary verify --shard 1/2, exit: 1}
  - {file: .docanary/receipt.json, has: ['"status": "FAIL"', '"status": "PASS"'], lacks: '"status": "KNOWN"'}
  - run: docanary verify --shard 2/2
  - {file: .docanary/receipt.json, has: ['"status": "KNOWN"', '"status": "NOT RUN"'], lacks: '"status": "PASS"'}
