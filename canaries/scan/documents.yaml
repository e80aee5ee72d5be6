fixture: scanned
subjects: [docanary]
steps:
  - write:
      docs/more.md: "`keeper --quiet`, `other --debug` and `third --debug`\n"
  - {run: docanary scan --all, stdout: {has: "README.md:3", lacks: "more.md:"}}
  - {run: docanary scan docs --all, stdout: {has: "docs/more.md:1", lacks: README.md}}
  - write:
      docanary.yaml: "{docs: [docs/more.md], subjects: {other: {path: bin/keeper}}}"
  - run: docanary scan --all --subject third=bin/keeper
    stdout: {has: ["the help of `other`", "the help of `third`"], lacks: [README.md, --quiet]}
