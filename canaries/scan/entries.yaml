fixture: scanned
subjects: [docanary]
steps:
  - write:
      README.md: "`keeper save --forced` and `keeper restore`\n"
      docanary.yaml: |
        extractor: off
        subjects: {keeper: {path: bin/keeper}}
        scan: {known: {--forced: soon, --mended: once}, ignore: ["scan:README.md:keeper:subcommand:restore"]}
  - run: docanary verify
    stdout: "2 derived checks: 1 PASS, 1 KNOWN"
    stderr: "`--mended` is under `known`, but the scan has no such finding"
  - write:
      docanary.yaml: |
        extractor: off
        subjects: {keeper: {path: bin/keeper}}
        scan: {known: {"scan:README.md:keeper:subcommand:restore": soon}, ignore: [--forced, --gone]}
  - name: each takes the other kind of name too
    run: docanary verify
    stdout: "2 derived checks: 1 PASS, 1 KNOWN"
    stderr: "`--gone` is under `ignore`"
