fixture: greeter
subjects: [docanary]
setup:
  - write:
      POLICY.md: "# Policy\n"
      UNLISTED.md: "# Unlisted\n"
      docanary.yaml: |
        version: 2
        extractor: 2
        docs:
          - README.md
          - {path: POLICY.md, strict: true}
        subjects: {greet: {path: bin/greet}}
  - run: git add -A; git commit -qm strict
steps:
  - run: |
      downgraded() {
        sed -i.old "$1" docanary.yaml
        docanary verify --base main >../said || test $? = 1
        grep "DOWNGRADE.*$2" ../said
        git checkout -q .
      }
      downgraded 's/strict: true/strict: false/' 'POLICY.md is no longer `strict`'
      downgraded 's/strict: true/accounting: false/' 'POLICY.md now has `accounting: false`'
      downgraded 's/extractor: 2/extractor: off/' '`extractor` was turned off'
  - name: a document that was not guarded has nothing to lose
    run: |
      sed -i.old 's/- README.md/&\n  - {path: UNLISTED.md, accounting: false}/' docanary.yaml
      grep -q UNLISTED docanary.yaml
      docanary verify --base main
