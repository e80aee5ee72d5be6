fixture: scanned
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "{extractor: off, subjects: {keeper: {path: bin/keeper}}, scan: true}"
      README.md: "Try `keeper --quiet`. The `--loud` option was removed.\n"
  - {run: docanary verify, stdout: "1 PASS, 1 NOT RUN"}
  - write: {bin/keeper: {mode: 755, text: "#!/bin/sh\n"}}
  - {run: docanary verify, exit: 1, stdout: no check of `keeper` could be decided}
