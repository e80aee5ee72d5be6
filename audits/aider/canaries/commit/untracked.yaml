fixture: dirty
setup:
  - run: [git rm -q --cached a.txt, git commit -qm "stop tracking a.txt"]
steps:
  - run: aider --message go a.txt
  - {file: a.txt, is: agent a}
  - {name: the old text is kept, git: ., holds: unsaved a}
