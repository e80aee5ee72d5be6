subjects: [belay]
setup:
  - run: echo '*.db' >.gitignore; echo old | tee a x pipe >clone; mkfifo other; belay checkpoint
  - run: rm x pipe clone other; mkdir x; echo precious >x/k.db; echo new >a; mkfifo pipe; git init -q clone
steps:
  - name: what cannot be saved stays
    unchanged: [clone]
    during:
      - {run: belay rollback 1 --yes, exit: 1, stderr: {has: ["pipe: pipe is a socket", "clone: clone/.git"]}}
  - {run: test -p pipe; test ! -e other; cat a x, stdout: {is: "old\nold"}}
  - run: belay rollback 1 --yes
  - {name: the ignored file was saved, file: x/k.db, is: precious}
controls:
  - name: the ignored file is deleted to make way
    replace: {belay: 'rm -f x/k.db; exec "$REAL" "$@"'}
    fails-at: the ignored file was saved
