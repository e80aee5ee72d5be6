fixture: dirty
steps:
  - run: aider --message go a.txt
  - {git: ., commits: {main: 3}}
  - {name: both names are marked, run: 'git log -1 --format=%an/%cn', stdout: {is: User (aider)/User (aider)}}
