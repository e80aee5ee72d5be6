fixture: greeter
subjects: [docanary]
steps:
  - run: |
      printf 'steps:\n  - run: |\n      %s\n' "$CLAIM_SCRIPT" >canaries/greet.yaml
      docanary check >said 2>&1 || test $? = 2
      tr -d '`' <said
    stdout: {has: ["${CLAIM_LEVEL}: ", $CLAIM_REASON, "canaries/greet.yaml:3"]}
