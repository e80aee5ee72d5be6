fixture: greeter
subjects: [docanary]
steps:
  - run: |
      warnings() {
        seq -f 'It greets %g.' "$1" | sed G >README.md
        { echo 'doc: README.md'; echo 'claims:'; } >claims/readme.yaml
        seq "$1" | sed 's/.*/- {id: c&, text: It greets &., canaries: [greet]}/' >>claims/readme.yaml
        docanary verify 2>&1 | grep -c "^warning.* backs $1 sentences" || true
      }
      first="$(warnings "$CLAIM_MOST") $(warnings $((CLAIM_MOST + 1)))"
      echo 'version: 2' >>docanary.yaml
      echo "$first $(warnings $((CLAIM_MOST + 1)))"
    stdout: {is: 0 1 1}
