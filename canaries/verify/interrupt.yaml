fixture: greeter
subjects: [docanary]
for-all: {signal: {choice: [INT, TERM]}}
steps:
  - write: {canaries/greet.yaml: "steps: [{run: 'echo $$ >pid; mv pid running; exec sleep 30'}]"}
  - run: |
      set -m
      docanary verify &
      until cat "$TMPDIR"/*/*/repo/running >pid 2>/dev/null || test -s pid; do
        kill -0 $!
        sleep 0.01
      done
      kill -"$SIGNAL" $!
      wait $!
    exit: 1
  - {run: 'kill -0 "$(cat pid)"', exit: 1}
  - {file: .docanary/receipt.json, has: ['"ok": false', '"status": "NOT RUN"']}
