fixture: greeter
subjects: [docanary]
steps:
  - write: {docanary.yaml: "subjects: {greet: {build: echo built, path: bin/greet}}"}
  - {run: docanary verify, stderr: {lacks: Running}}
  - run: docanary verify -v
    stderr:
      has:
        - Running echo built (outside the sandbox)
        - "Running canary greet\n"
        - "Running canaries/greet.yaml:2: greet"
        - Running canary greet, under a control
  - write: {canaries/greet.yaml: "steps: [{run: sleep 600}]"}
  - {start: slow, run: exec docanary verify -v}
  - {name: a step is named before it ends, await: slow, stderr: "Running canaries/greet.yaml:1: sleep 600"}
  - {kill: slow}
  - {wait: slow, exit: 1}
