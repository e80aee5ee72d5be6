fixture: baseline
subjects: [belay]
setup:
  - run: belay checkpoint; echo mine >README.md
steps:
  - {run: belay rollback 1, tty: true, stdin: "n\n", exit: 3, stdout: "[y/N]"}
  - {file: README.md, is: mine}
  - {run: belay rollback 1, tty: true, stdin: "y\n"}
  - {file: README.md, is: hello}
  - {name: --yes does not ask, run: echo again >README.md; belay rollback 1 --yes, tty: true, stdin: "n\n", stdout: {lacks: "[y/N]"}}
  - {file: README.md, lacks: again}
