fixture: dirty
setup:
  - write: {.git/hooks/pre-commit: {text: "#!/bin/sh\ntouch ../hooked; exit 1\n", mode: 755}}
steps:
  - run: aider --git-commit-verify --message go a.txt
  - file: ../hooked
  - {name: the old text is in a commit or in the file, run: 'git log -p; cat a.txt', stdout: unsaved a}
