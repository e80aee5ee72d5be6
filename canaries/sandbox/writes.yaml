# The inner canary aims at its project, which the outer sandbox leaves writable.
fixture: greeter
subjects: [docanary]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - write:
      canaries/greet.yaml: |
        steps:
          - {run: touch "$PROJECT/new", exit: 1}
          - {run: echo more >>"$PROJECT/README.md", exit: 1}
          - {run: rm "$PROJECT/README.md", exit: 1}
          - {run: mv "$PROJECT/bin" ., exit: 1}
          - {run: touch "$PROJECT/../home/new", exit: 1}
          - run: touch ../inside; echo >/dev/null; rm "$(mktemp -p /dev/shm)"
steps:
  - unchanged: [README.md, bin]
    during:
      - run: docanary verify --no-controls
  - {file: new, absent: true}
  - {file: .docanary/receipt.json, has: ['"status": "PASS"', '"writes": true']}
