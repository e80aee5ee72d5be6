fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge <<'END'
      PASS {steps: [{name: runs, run: greet}, {name: says, run: greet, stdout: hello}], controls: [{replace: {greet: exit 1}}, {replace: {greet: echo bye}}]}
      END
  - name: the null control and both declared ones each ran to a failing step of their own
    run: sed -nE 's/^ *"detail":.*(runs|says).*/\1/p' .docanary/receipt.json
    stdout: {is: "says\nruns\nsays"}
