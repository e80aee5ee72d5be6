fixture: greeter
subjects: [docanary]
steps:
  - run: |
      printf 'steps:\n  - run: greet\n    %s\n' "$CLAIM_KEY" >canaries/greet.yaml
      docanary check
    stderr: {has: ["warning: $CLAIM_WARNING", "canaries/greet.yaml:3"]}
