fixture: baseline
subjects: [belay]
setup:
  - run: belay checkpoint; echo mine >README.md
steps:
  - unchanged: [.]
    during:
      - {name: it refuses, run: belay rollback 1, stdin: "yes\n", exit: 3, stdout: "-mine", stderr: "refused: not-approved"}
  - run: belay rollback 1 --yes
  - {file: README.md, is: hello}
controls:
  - name: it never asks
    replace: {belay: 'exec "$REAL" rollback 1 --yes'}
    fails-at: it refuses
