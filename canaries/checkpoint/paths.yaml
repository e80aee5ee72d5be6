fixture: baseline
subjects: [belay]
setup:
  - run: mkdir front back; echo old | tee front/a back/b 'f[1]' >f1; belay checkpoint
  - run: echo new | tee front/a front/added back/b 'f[1]' >f1
steps:
  - {run: belay diff 1 front, stdout: {has: front/a, lacks: back/b}}
  - {run: belay diff 1 front/a, stdout: {has: "+++ b/front/a", lacks: [added, back/b]}}
  - name: the rest keeps its edits
    unchanged: [back, f1]
    during:
      - {run: "belay rollback 1 ../front '../f[1]' --yes", in: back}
  - {run: "cat front/* 'f[1]'", stdout: {is: "old\nold"}}
controls:
  - name: the paths are passed over
    replace: {belay: 'if [ "$1" = rollback ]; then set -- rollback 1 --yes; fi; exec "$REAL" "$@"'}
    fails-at: the rest keeps its edits
