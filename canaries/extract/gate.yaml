subjects: [docanary]
fixture: greeter
steps:
  - run: 'printf "\n## Privacy\n\ngreet never sends your name anywhere.\n" >> README.md'
  - name: a new promise
    run: docanary check 2>&1
    exit: 1
    stdout: {has: [UNCLAIMED, never sends your name]}
  - write: {claims/read.yaml: "{doc: README.md, prose: [greet never sends your name anywhere.]}"}
  - {name: prose covers it, run: docanary check; rm claims/read.yaml}
  - write: {docanary.yaml: "extractor: off\n"}
  - run: docanary check
  - write: {docanary.yaml: "extractor: 99\n"}
  - {run: docanary check, exit: 2, stderr: extractor}
  - write: {../new/README.md: "It never deletes a file.\n"}
  - {run: docanary init, in: ../new}
  - {file: ../new/docanary.yaml, has: ["extractor: 2", "version: 2"]}
