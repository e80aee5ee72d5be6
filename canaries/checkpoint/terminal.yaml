fixture: baseline
subjects: [belay]
os: [linux]
needs: [script]
optional: building the project does not take it
setup:
  - run: belay checkpoint; echo mine >README.md
steps:
  - {run: script -qec 'belay rollback 1' /dev/null, stdin: "n\n", exit: 3, stdout: "[y/N]"}
  - {file: README.md, is: mine}
  - {run: script -qec 'belay rollback 1' /dev/null, stdin: "y\n"}
  - {file: README.md, is: hello}
