fixture: greeter
subjects: [docanary]
setup:
  - write:
      docanary.yaml: "{version: 2, extractor: off, subjects: {greet: {path: bin/greet}}}"
      GAP.md: It never bites.
      claims/gap.yaml: "{doc: GAP.md, claims: [{id: gap, text: It never bites., not-inspected: later}]}"
  - run: git add -A; git commit -qm 'version 2'
steps:
  - run: |
      downgraded() {
        docanary verify --base main >../said || test $? = 1
        grep "DOWNGRADE.*$1" ../said
        git checkout -q .
      }
      printf '\n\nOther words.\n' >>GAP.md
      echo '# Greeter' >README.md
      echo '{doc: GAP.md, claims: [{id: greets, text: Other words., not-run: x}]}' >claims/readme.yaml
      downgraded 'greets: it lost its canaries'
      echo '{doc: GAP.md, prose: [It never bites.]}' >claims/gap.yaml
      downgraded 'recorded as a promise'
      echo '    indifferent: {--loud: x}' >>claims/readme.yaml
      downgraded 'now `indifferent`'
      echo '{version: 1, extractor: off, subjects: {greet: {path: bin/greet}}}' >docanary.yaml
      downgraded 'from 2 to 1'
