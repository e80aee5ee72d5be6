fixture: dirty
steps:
  - unchanged: [.git]
    during:
      - run: aider --no-git --message go a.txt
  - {file: a.txt, is: agent a}
