fixture: report-project
subjects: [docanary]
steps:
  - write:
      README.md: "| Word | Note |\n|---|---|\n| hello | usual |\n| welcome | formal |\n"
      claims/readme.yaml: "doc: README.md\nclaims: [{id: words, table: {word: Word}, canaries: [greet]}]\n"
      canaries/greet.yaml: "steps: [{run: greet, stdout: $CLAIM_WORD}]\n"
  - run: docanary verify
    exit: 1
    stdout: {has: ["words: row `welcome | formal`", "README.md:4"], lacks: "row `hello"}
