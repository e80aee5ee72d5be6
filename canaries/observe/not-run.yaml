# A process can have one listener only, so the inner docanary cannot observe.
fixture: observer
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: 'steps: [{observe: {network: {only: []}}, during: [{run: greet}]}]'}
  - {run: docanary verify --no-controls, stdout: 1 PASS}
  - observe: {programs: {has: [docanary]}}
    during:
      - {run: docanary verify, exit: 1}
  - {file: .docanary/receipt.json, has: ['"status": "NOT RUN"', this system cannot `observe`, itself observed]}
