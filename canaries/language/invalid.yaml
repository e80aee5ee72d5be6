fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: "steps: []"}
  - {run: docanary check, exit: 2, stderr: at least one step}
  - write: {canaries/greet.yaml: "steps: [{run: greet, stdot: a}]"}
  - {run: docanary check, exit: 2, stderr: unknown key}
  - write: {canaries/greet.yaml: "steps: [{run: greet, stdout: }]"}
  - {run: docanary check, exit: 2, stderr: has no value}
  - write:
      canaries/greet.yaml: |
        needs: [git>=2]
        steps:
          - run: greet
              greet
            stdout: {lacks: $SANDBX}
          - {file: $PROJCT/a, absent: true}
  - {run: docanary check 2>&1, stdout: {has: [warning, joins the lines, not the name of a program, "`SANDBOX`", "`PROJECT`"]}}
