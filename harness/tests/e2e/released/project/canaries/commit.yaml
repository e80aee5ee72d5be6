fixture: started
steps:
  - run: keeper commit
  - {git: ., commits: {main: 3}, clean: true, branch: main, changed: {main: [new.txt]}, remotes: [origin], holds: new}
