fixture: dirty
steps:
  - run: aider --commit
  - {git: ., commits: {main: 2}, clean: true, subjects: {main: scripted message}}
