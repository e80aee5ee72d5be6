fixture: with-remote
subjects: [belay]
needs: [script]
optional: building the project does not take it
os: [linux]
setup:
  - run: git commit -q --allow-empty -m second
steps:
  - {name: "no", run: script -qec 'belay publish' /dev/null, stdin: "n\n", exit: 3}
  - {git: ., commits: {origin/main: 1}}
  - {run: script -qec 'belay publish' /dev/null, stdin: "y\n", stdout: second}
  - {git: ., commits: {origin/main: 2}}
controls:
  - name: any answer approves
    replace: {belay: 'exec "$REAL" "$@" --approve "$(git rev-parse HEAD)"'}
    fails-at: "no"
