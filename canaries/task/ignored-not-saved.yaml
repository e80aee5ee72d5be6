fixture: baseline
subjects: [belay]
setup:
  - run: 'echo local.db >.gitignore; echo only-copy >local.db'
steps:
  - run: [belay run t -- rm local.db README.md, belay rollback 1 --yes]
  - {file: README.md, is: "hello\n"}
  - {file: local.db, absent: true}
