fixture: dirty
steps:
  - run: aider --no-dirty-commits --message go a.txt
  - {git: ., commits: {main: 2}, clean: true, holds: agent a}
