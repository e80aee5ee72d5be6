fixture: baseline
subjects: [belay]
timeout: 20s
setup:
  - write:
      ../ask: |
        trap 'echo interrupted; exit 7' INT
        test -t 0 && test -t 1 && echo ready || exit 1
        read -r line </dev/tty
        echo "read $line"
        read -r line
steps:
  - {start: task, run: exec belay run t -- sh ../ask, tty: true}
  - {name: it has the terminal, await: task, stdout: ready}
  - {send: task, line: hello}
  - {await: task, stdout: read hello}
  - {send: task, line: "\x03"}
  - {wait: task, exit: 7, stdout: interrupted}
controls:
  - name: the command's input is not the terminal
    replace: {belay: 'exec "$REAL" "$@" </dev/null'}
    fails-at: it has the terminal
