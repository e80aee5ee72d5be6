fixture: task-in-place
subjects: [belay]
steps:
  - run: 'echo task >a; echo task >>notes'
  - {name: refused, run: [belay wip -m x, belay land t -m x], exit: 3, stderr: {has: ["refused: user-changes", notes]}}
  - {git: ., commits: {HEAD: 1}, staged: [README.md]}
  - {file: notes, is: "mine\ntask\n"}
controls:
  - name: the user's file is passed over in silence
    replace: {belay: 'exec "$REAL" "$@" a'}
    fails-at: refused
