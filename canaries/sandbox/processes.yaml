# The inner canary fails on purpose, since a receipt keeps a failed step's output.
fixture: greeter
subjects: [docanary]
os: [linux]
boundaries: [processes]
optional: not every system offers the boundary
setup:
  - write:
      canaries/greet.yaml: |
        steps:
          - name: a daemon holds the step's output open
            run: set -m; (trap '' TERM HUP; sleep 600 & echo $!) & wait
            save: DAEMON
          - {run: kill -0 $DAEMON; echo "daemon $DAEMON lives"; false}
steps:
  - {run: docanary verify, exit: 1}
  - run: sed -n 's/.*daemon \([0-9][0-9]*\) lives.*/\1/p' .docanary/receipt.json | sed -n 1p
    stdout: {matches: '^\d+$'}
    save: DAEMON
  - {file: /proc/$DAEMON/status, absent: true}
  - {file: .docanary/receipt.json, has: '"processes": true'}
