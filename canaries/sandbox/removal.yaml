fixture: greeter
subjects: [docanary]
setup:
  - write:
      canaries/greet.yaml: |
        steps:
          - run: mkdir d; touch d/evidence; chmod 555 d .; false
steps:
  - {run: docanary verify, exit: 1}
  - {run: ls -A "$TMPDIR", stdout: {is: ""}}
  - {run: docanary verify --keep >said 2>&1, exit: 1}
  - {run: echo "$TMPDIR"/*/*, save: KEPT}
  - {file: $KEPT/repo/d/evidence, is: ""}
  - {file: said, has: $KEPT}
