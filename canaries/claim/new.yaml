subjects: [docanary]
fixture: claim-project
steps:
  - write:
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: writes, text: It doesn't write to your files., not-inspected: later}
  - run: docanary new writes
  - {file: claims/readme.yaml, has: "canaries: [writes]", lacks: not-inspected}
  - {file: canaries/writes.yaml, matches: '^steps:\n +- todo: '}
  - {run: docanary verify, exit: 1, stdout: 1 FAIL}
  - run: cp canaries/passes.yaml canaries/writes.yaml
  - {run: docanary verify, stdout: 1 PASS}
