fixture: greeter
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "{subjects: {greet: {command: sh $PROJECT/greet.sh}}, env: {PATH: '$PROJECT/bin:$PATH'}}"
      canaries/greet.yaml: "steps: [{run: greet, stdout: named}, {run: greet, env: {PATH: '$PROJECT/bin:$PATH'}, stdout: named}]"
  - {run: docanary verify, exit: 2, stderr: greet.sh}
  - write: {greet.sh: echo named}
  - run: docanary verify --report in-toto=../statement.json --report markdown=../page.md --report html=../page.html
  - run: sed -n 's/^      "sha256":."\(.*\)",/\1/p' .docanary/receipt.json | grep .
    save: DIGEST
  - {run: cat ../statement.json ../page.md ../page.html, stdout: {has: greet.sh, lacks: $DIGEST}}
