# The kernel ends the rollback in the middle of writing b, after a and before c and d.
fixture: baseline
subjects: [belay]
setup:
  - write: {a: "old\n", b: {size: 300KiB}, c: "old\n", d: "old\n"}
  - run: cp b ~/b; belay checkpoint; echo new | tee a b c d; belay checkpoint
steps:
  - run: (ulimit -c 0 -f 100; exec belay rollback 2 --yes >/dev/null) || kill -l $?
    stdout: XFSZ
  - run: echo later >d
  - {run: belay log, stderr: {has: [Finished the rollback, "d: it has changed since"]}}
  - {name: it is finished, run: cmp b ~/b; cat a c d; ls -A, stdout: {has: "old\nold\nlater\n", lacks: .tmp}}
controls:
  - name: the later edit is overwritten
    replace: {belay: '"$REAL" "$@" && echo old >d'}
    fails-at: it is finished
