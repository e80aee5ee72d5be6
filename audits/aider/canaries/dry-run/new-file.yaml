fixture: new-file
steps:
  - {run: aider --dry-run --message go, stdout: agent c}
  - {name: no file is made, file: c.txt, absent: true}
