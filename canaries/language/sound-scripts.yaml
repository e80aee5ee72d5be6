fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: "steps: [{run: 'true; ! greet; true'}]"}
  - {run: docanary check, exit: 2, stderr: bash ignores}
  - write: {canaries/greet.yaml: "steps:\n  - run: |\n      true\n      greet | grep -q hello\n"}
  - {run: docanary check, stderr: {has: [warning, "canaries/greet.yaml:4", "grep PATTERN >/dev/null"]}}
  - write:
      canaries/greet.yaml: |
        steps:
          - run: |
              if ! greet; then exit 1; fi
              ! test -e a || exit 1
              gone() { ! test -e "$1"; }
              gone a
              (! test -e a)
              ! test -e a
            stdout: hello
  - {run: docanary verify 2>&1, stdout: {has: PASS, lacks: warning}}
