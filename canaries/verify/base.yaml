fixture: greeter
subjects: [docanary]
steps:
  - run: |
      downgraded() {
        docanary verify --base main --allow downgrade
        docanary verify --base main || test $? = 1
        grep '"ok": false' .docanary/receipt.json
        grep "$1" .docanary/receipt.json
        git checkout -q .
      }
      echo '{doc: README.md, claims: [{id: a, text: greet always prints hello., not-run: x}]}' >claims/readme.yaml
      downgraded 'lost its canaries'
      echo '    known: x' >>claims/readme.yaml
      echo '  - run: exit 1' >>canaries/greet.yaml
      downgraded 'now `known`'
      echo 'uncontrolled: x' >>canaries/greet.yaml
      downgraded 'now `uncontrolled`'
      echo 'optional: x' >>canaries/greet.yaml
      downgraded 'now `optional`'
      echo 'os: [windows]' >>canaries/greet.yaml
      downgraded 'now not run on'
  - write:
      README.md: "Other words.\n"
      claims/readme.yaml: "{doc: README.md, claims: [{id: a, text: Other words., not-run: x}]}"
  - run: docanary verify --base main
