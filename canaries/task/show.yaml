fixture: task-worktree
subjects: [belay]
setup:
  - {run: echo committed >a; belay wip -m a; echo uncommitted >b, in: $TASK}
  - run: echo upstream >m; git add m; git commit -qm m
steps:
  - unchanged: [., .git, $TASK]
    during:
      - {run: belay show t >~/shown}
      - {run: belay show t --stat, stdout: {matches: ['^ a \| 1 \+$', '^ b \| 1 \+$'], lacks: committed}}
  - {name: it is what lands, run: belay land t -m work; git diff main~ main | diff - ~/shown}
controls:
  - name: only commits are shown
    replace: {belay: 'if test "$*" = "show t"; then git diff main...belay/t; else exec "$REAL" "$@"; fi'}
    fails-at: it is what lands
