fixture: scanned
subjects: [docanary]
steps:
  - write: {README.md: "# keeper\n\n`keeper --quite`\n"}
  - run: docanary scan --json >found.json
    exit: 1
  - run: tr -d '\n' <found.json | tr -s ' '
    stdout:
      has:
        - '[ { "doc": "README.md", "line": 3, "kind": "flag", "item": "--quite", "status": "FAIL", "reason": "`keeper` refuses'
        - '"subject": "keeper", "proof": { "command": "keeper --quite", "printed": "unknown option: --quite" } }]'
  - write: {README.md: "`keeper --quite` or `keeper --quiet`\n"}
  - {name: a pass is listed too, run: docanary scan --json, exit: 1, stdout: {has: ['"status": "FAIL"', '"status": "PASS"']}}
