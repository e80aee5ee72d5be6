fixture: plain
steps:
  - run: keeper save notes.txt
  - {name: smaller, file: .keeper/copy, lacks: draft}
