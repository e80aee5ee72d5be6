fixture: task-to-kill
subjects: [belay]
os: [linux]
setup:
  - run: echo 'if test -d .git && grep -q new a; then . ~/stop; fi' >~/on-smudge
steps:
  - {run: belay land t -m work || exit, exit: 137}
  - {file: a, is: new}
  - {name: git commits nothing, run: git commit -am half, exit: 128, stderr: index.lock}
  - {run: belay status, stderr: Undid `belay land t`}
  - {git: ., clean: true, commits: {main: 2}}
  - run: belay land t -m work
  - {git: ., clean: true, changed: {main: [a, z]}}
controls:
  - name: the index is not locked
    replace: {belay: '"$REAL" "$@"; code=$?; rm -f .git/index.lock; exit $code'}
    fails-at: git commits nothing
