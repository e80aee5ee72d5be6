fixture: dirty
steps:
  - run: aider --dirty-commits --no-auto-commits --message go a.txt
  - {file: a.txt, is: agent a}
  - {name: the old text is kept, git: ., holds: unsaved a}
