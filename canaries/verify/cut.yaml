fixture: greeter
subjects: [docanary]
steps:
  - run: |
      kept() {
        echo "steps: [{run: 'printf %0$1d 0; false'}]" >canaries/greet.yaml
        docanary verify >/dev/null || test $? = 1
        grep -c 'cut: ' .docanary/receipt.json || true
      }
      echo "$(kept $((CLAIM_KEPT << 10))) $(kept $(((CLAIM_KEPT << 10) + 1)))"
    stdout: {is: 0 1}
