# The kernel ends the rollback in the middle of writing b, before it has reached c.
fixture: baseline
subjects: [belay]
setup:
  - write: {b: {size: 300KiB}, c: "old\n"}
  - run: |
      belay checkpoint; echo new | tee b c; git add .; git commit -qm new; belay checkpoint
      git switch -qc other; git commit -q --allow-empty -m other; git switch -q main
steps:
  - run: (ulimit -c 0 -f 100; exec belay rollback 2 --yes >/dev/null) || kill -l $?
    stdout: XFSZ
  - run: git switch -qf other
  - {run: belay log, stderr: cut short on another branch}
  - {name: its files stay, git: ., clean: true}
controls:
  - name: the rollback is finished
    replace: {belay: '"$REAL" "$@" && echo old >c'}
    fails-at: its files stay
