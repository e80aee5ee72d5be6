fixture: dirty
steps:
  - run: aider --attribute-commit-message-committer --message go a.txt
  - {git: ., commits: {main: 3}, subjects: {main~..main: "aider: "}}
  - {name: the dirty file's commit has it too, git: ., subjects: {main~2..main~: "aider: "}}
