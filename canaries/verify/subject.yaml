fixture: greeter
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "{subjects: {greet: {command: sh $PROJECT/greet.sh}}, env: {PATH: '$PROJECT/bin:$PATH'}}"
      canaries/greet.yaml: "steps: [{run: greet, stdout: named}, {run: greet, env: {PATH: '$PROJECT/bin:$PATH'}, stdout: named}]"
  - {run: docanary verify, exit: 2, stderr: greet.sh}
  - write: {greet.sh: echo named}
  - run: mkdir ../out; for format in markdown html junit sarif github github-summary in-toto badge; do set -- "$@" --report $format=../out/$format; done; docanary verify "$@"
  - run: sed -n 's/^      "sha256":."\(.*\)",/\1/p' .docanary/receipt.json | grep .
    save: DIGEST
  - {run: cat ../out/*, stdout: {has: greet.sh, lacks: $DIGEST}}
