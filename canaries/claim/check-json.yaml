subjects: [docanary]
fixture: claim-project
steps:
  - run: docanary check --json | tr -d ' \n'
    stdout:
      has: '{"ok":true,"stale":[],"unclaimed":[],"warnings":[{"file":"canaries/fails.yaml","line":1,"message":"'
  - write: {README.md: "# Tool\n\nIt doesn't write to your files. Mostly.\n"}
  - run: docanary check --json | tr -d ' \n'
    exit: 1
    stdout: '{"ok":false,"stale":[],"unclaimed":[{"doc":"README.md","line":3,"text":"Mostly.",'
  - write: {README.md: "# Tool\n\nIt doesn't often write to your files.\n"}
  - run: docanary check --json | tr -d ' \n'
    exit: 1
    stdout:
      has:
        - '"ok":false,"stale":[{"id":"writes","doc":"README.md","line":3,'
        - '"text":"Itdoesn''twritetoyourfiles.","nearest":"Itdoesn''toftenwritetoyourfiles."'
        - '"unclaimed":[]'
