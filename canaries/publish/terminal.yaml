fixture: with-remote
subjects: [belay]
setup:
  - run: git commit -q --allow-empty -m second
steps:
  - {name: "no", run: belay publish, tty: true, stdin: "n\n", exit: 3}
  - {git: ., commits: {origin/main: 1}}
  - {run: belay publish, tty: true, stdin: "y\n", stdout: second}
  - {git: ., commits: {origin/main: 2}}
controls:
  - name: any answer approves
    replace: {belay: 'exec "$REAL" "$@" --approve "$(git rev-parse HEAD)"'}
    fails-at: "no"
