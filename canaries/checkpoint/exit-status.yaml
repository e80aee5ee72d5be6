subjects: [belay]
steps:
  - {name: done, run: belay checkpoint, stdout: saved}
  - {name: nothing to do, run: belay rollback 1, stdout: nothing to restore}
  - {name: failed, run: belay rollback 9, exit: 1}
  - {name: usage, run: belay rollback, exit: 2}
  - {name: refused, run: touch new; belay rollback 1, exit: 3}
