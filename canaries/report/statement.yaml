fixture: greeter
subjects: [docanary]
steps:
  - {run: git rev-parse HEAD, save: COMMIT}
  - {run: "{ sha256sum || shasum -a 256; } < bin/greet | cut -c-64", save: DIGEST}
  - run: docanary verify --release --report in-toto=../statement.json
  - {file: ../statement.json, has: ['"gitCommit": "$COMMIT"', '"sha256": "$DIGEST"']}
