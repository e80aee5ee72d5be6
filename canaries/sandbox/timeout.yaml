fixture: greeter
subjects: [docanary]
setup:
  - write:
      canaries/greet.yaml: |
        timeout: 1s
        steps:
          - run: x=$(sh -c 'trap "" TERM; echo "stubborn $$" >&2; exec sleep 600')
steps:
  - {run: docanary verify, exit: 1}
  - {file: .docanary/receipt.json, has: timed out after 1s}
  - run: sed -n 's/.*stubborn \([0-9][0-9]*\).*/\1/p' .docanary/receipt.json | sed -n 1p
    stdout: {matches: '^\d+$'}
    save: STUBBORN
  - {run: kill -0 $STUBBORN, exit: 1}
