fixture: changed-since-checkpoint
subjects: [belay]
# A limit on the size of files stands in for a full disk.
setup:
  - write: {../full: "trap '' XFSZ; ulimit -f $1; shift; exec belay \"$@\""}
steps:
  - {run: bash ../full 100 checkpoint, exit: 1}
  - name: a rollback that cannot save touches nothing
    unchanged: [.]
    during:
      - {run: bash ../full 100 rollback 1 --yes, exit: 1, stderr: No file was changed}
  - run: bash -e ../recover; belay checkpoint
  - {name: a rollback stops halfway, run: bash ../full 100 rollback 2 --yes, exit: 1, stderr: "large: "}
  - {file: f1, is: old 1}
  - run: bash -e ../recover
  - {run: bash ../full 1 prune, exit: 1}
  - run: bash -e ../recover; belay rollback "$(cat ../first)" --yes
  - {file: f70, is: old 70}
