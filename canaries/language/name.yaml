fixture: greeter
subjects: [docanary]
steps:
  - write:
      canaries/greet.yaml: |
        steps: [{name: it greets, run: greet, stdout: hello}]
        controls: [{replace: {greet: echo bye}, fails-at: it greets}]
  - run: docanary verify
  - {run: sed -i s/hello/bye/ bin/greet; docanary verify, exit: 1, stdout: step `it greets`}
