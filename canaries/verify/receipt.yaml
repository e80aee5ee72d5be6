fixture: greeter
subjects: [docanary]
steps:
  - {run: git rev-parse HEAD, save: COMMIT}
  - run: docanary verify
  - {file: .docanary/receipt.json, has: [$COMMIT, '"dirty": false', '"expected": "has \"hello\""', '"observed": "\"hello\""']}
  - {git: ., clean: true}
  - run: |
      for file in bin/greet README.md claims/readme.yaml canaries/greet.yaml; do
        digest=$(sha256sum $file 2>/dev/null || shasum -a 256 $file)
        grep "${digest%% *}" .docanary/receipt.json
      done
  - write: {canaries/greet.yaml: "steps: [{run: 'greet; false'}]"}
  - {run: docanary verify --receipt ../other.json, exit: 1}
  - {file: ../other.json, has: ['"dirty": true', '"stdout": "hello\n"']}
  - {run: 'rm -rf .git; docanary verify', exit: 1}
  - {file: .docanary/receipt.json, has: '"source": null'}
