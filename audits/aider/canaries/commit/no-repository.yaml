fixture: aider
steps:
  - {run: aider --exit, stdout: {matches: '(?i)git repository created'}}
  - {file: $HOME/chat, matches: 'create one.*\(Y\)es'}
  - git: .
