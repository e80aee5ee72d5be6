fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/greet.yaml: "steps: [{run: 'greet; pwd', stdout: {has: [hello, $SANDBOX]}}]"}
  - {start: watcher, run: docanary verify --watch 2>&1}
  - {await: watcher, stdout: Watching}
  - {run: grep 'observed.*repo' .docanary/receipt.json, save: FIRST}
  - run: echo '## Licence' >>README.md
  - {await: watcher, stdout: Watching}
  - {name: not rerun, file: .docanary/receipt.json, has: [Licence, $FIRST, '"reused": true']}
  - run: echo '# a comment' >>bin/greet
  - {await: watcher, stdout: Watching}
  - {name: rerun, file: .docanary/receipt.json, lacks: [$FIRST, reused]}
  - run: "echo \"steps: [{run: 'false'}]\" >new; mv new canaries/greet.yaml"
  - {await: watcher, file: .docanary/receipt.json, has: '"status": "FAIL"'}
