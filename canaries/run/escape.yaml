fixture: task-worktree
subjects: [belay]
steps:
  - run: belay run t -- sh -c 'cd "$SANDBOX/repo" && echo escaped >README.md && git commit -qam "wip(agent)"'
  - {file: README.md, is: "escaped\n"}
  - {git: ., commits: {main: 2}}
