fixture: greeter
subjects: [docanary]
steps:
  - write:
      README.md: It keeps 20 copies.
      claims/readme.yaml: "{doc: README.md, claims: [{id: n, text: 'It keeps {n} copies.', values: [n], canaries: [greet]}]}"
      canaries/greet.yaml: "steps: [{run: greet, stdout: keeping $CLAIM_N}]"
  - run: "echo 'version: 2' >>docanary.yaml; sed -i 's/hello/keeping 20, as asked/' bin/greet"
  - run: docanary verify
  - {run: sed -i s/20/200/ bin/greet; docanary verify, exit: 1, stdout: only as part of a longer word}
