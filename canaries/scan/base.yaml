fixture: scanned
subjects: [docanary]
setup:
  - write:
      README.md: "Keeps copies. `keeper --quiet`\n"
      claims/readme.yaml: "{doc: README.md, claims: [{id: a, text: Keeps copies., not-inspected: later}]}"
      docanary.yaml: "extractor: off\nsubjects: {keeper: {path: bin/keeper}}\nscan: true\n"
  - run: git init -q; git add -A; git commit -qm scanned
steps:
  - run: docanary verify --base main
  - run: sed -i /^scan/d docanary.yaml
  - {run: docanary verify --base main, exit: 1, stdout: {has: [DOWNGRADE, "`scan` was removed"]}}
