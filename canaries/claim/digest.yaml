subjects: [docanary]
fixture: claim-project
steps:
  - run: docanary extract --digest "It *doesn't* write to your files."
    save: DIGEST
    stdout: "words: 6"
  - write:
      claims/readme.yaml: {template: "doc: README.md\nclaims: [{id: a, $DIGEST, canaries: [passes]}]"}
  - {run: docanary check, stdout: 1 matched}
  - run: sed -i.old s/your/our/ README.md
  - {run: docanary check, exit: 1, stdout: 1 stale}
