fixture: new-file
steps:
  - {run: aider, stdin: "go\n/undo\n/exit\n", stdout: Applied edit to c.txt}
  - {name: the file is gone, file: c.txt, absent: true}
