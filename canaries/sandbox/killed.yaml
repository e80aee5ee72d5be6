# The inner step holds a FIFO open to read. The writer fills it, and blocks until that step dies.
fixture: greeter
subjects: [docanary]
setup:
  - run: mkfifo life
  - write:
      canaries/greet.yaml: |
        steps:
          - run: exec sleep 600 <"$PROJECT/life"
steps:
  - {start: writer, run: "exec 3>life; touch opened; trap '' PIPE; yes >&3 || exit 7"}
  - {start: runner, run: exec docanary verify}
  - {await: runner, file: opened}
  - {name: the inner step is running, file: opened}
  - {kill: runner, signal: KILL, children: false}
  - {wait: writer, exit: 7}
  - run: ls -d "$TMPDIR"/*/*/repo
