fixture: baseline
subjects: [belay]
steps:
  - run: belay start one
    save: ONE
    stdout: {matches: '\A/.+\n\z'}
    stderr: in a worktree of its own
  - name: the checkout is untouched
    unchanged: [README.md]
    during:
      - {run: 'echo one >"${ONE:?}/README.md"'}
  - {git: ., clean: true, branch: main, worktrees: 2}
  - {git: $ONE, branch: belay/one}
  - run: 'case $ONE/ in "$PWD"/*) exit 1 ;; esac'
  - {run: belay start two, save: TWO}
  - {file: $TWO/README.md, is: "hello\n"}
  - {name: starting again, run: belay start one, stdout: {is: "$ONE\n"}}
  - {file: $ONE/README.md, is: "one\n"}
controls:
  - name: isolation is removed while the text still promises it
    replace: {belay: '"$REAL" "$@" --in-place 2>/dev/null; echo "works in a worktree of its own" >&2'}
    fails-at: the checkout is untouched
