fixture: dirty
setup:
  - run: git commit -qam saved
steps:
  - run: aider --no-auto-commits --message go a.txt
  - {file: a.txt, is: agent a}
  - {git: ., commits: {main: 2}, clean: false}
