fixture: baseline
subjects: [belay]
steps:
  - unchanged: [.git]
    during:
      - run: echo draft >notes; belay checkpoint
  - run: git add notes; git commit -qm notes; echo 2 >notes; git stash -q; echo 3 >notes; git add notes
  - name: git is as it was
    unchanged: [.git]
    during:
      - run: belay diff 1; belay rollback 1 --yes; belay prune
  - {file: notes, is: draft}
controls:
  - name: a rollback that resets the index
    replace: {belay: '"$REAL" "$@" && if [ "$1" = rollback ]; then git reset -q; fi'}
    fails-at: git is as it was
