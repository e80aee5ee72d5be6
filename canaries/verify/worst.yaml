fixture: statuses
subjects: [docanary]
steps:
  - run: |
      worst() {
        echo "{doc: README.md, claims: [{id: c, text: hello, canaries: [$2]}]}" >claims/c.yaml
        docanary verify || test $? = 1
        grep "^      \"status\": \"$1\"" .docanary/receipt.json
      }
      worst FAIL 'error, fail'
      worst ERROR 'error, vacuous'
      worst VACUOUS 'not-run, vacuous'
      worst 'NOT RUN' 'not-run, greet'
