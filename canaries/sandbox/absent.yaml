# A user namespace with no ids mapped may not make namespaces of its own.
fixture: greeter
subjects: [docanary]
needs: [unshare]
os: [linux]
boundaries: [network]
optional: not every system offers the boundary
steps:
  - run: env -u SANDBOX unshare --user docanary verify --no-controls
  - {file: .docanary/receipt.json, has: ['"status": "PASS"', '"network": false']}
  - {file: .docanary/receipt.json, matches: '"processes": (true|false)'}
  - run: 'echo "boundaries: [network]" >>canaries/greet.yaml'
  - {run: env -u SANDBOX unshare --user docanary verify, exit: 1}
  - {file: .docanary/receipt.json, has: '"status": "NOT RUN"'}
  - run: 'echo "optional: rare" >>canaries/greet.yaml'
  - {run: env -u SANDBOX unshare --user docanary verify, stdout: 1 NOT RUN}
  - write:
      fixtures/offline.yaml: "boundaries: [network]"
      canaries/greet.yaml: "{fixture: offline, steps: [{run: 'true'}]}"
  - {run: env -u SANDBOX unshare --user docanary verify, exit: 1}
  - {name: a fixture can ask for it, file: .docanary/receipt.json, has: '"status": "NOT RUN"'}
