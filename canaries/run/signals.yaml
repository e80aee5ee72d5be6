fixture: baseline
subjects: [belay]
timeout: 20s
steps:
  - start: task
    run: exec belay run t -- bash -c 'trap "echo got usr1" USR1; trap "exit 7" TERM; echo ready; while sleep 0.05; do :; done'
  - {await: task, stdout: ready}
  - {kill: task, signal: USR1, children: false}
  - {name: the signal arrives, await: task, stdout: got usr1}
  - {kill: task, signal: TERM, children: false}
  - {wait: task, exit: 7}
controls:
  - name: signals stop at belay
    replace: {belay: '"$REAL" "$@" & wait'}
