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
