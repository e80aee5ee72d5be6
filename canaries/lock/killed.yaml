fixture: baseline
subjects: [belay]
os: [linux]
timeout: 20s
setup:
  - run: mkfifo ../alive
steps:
  # The pipe stays open for as long as the command or its child lives.
  - {start: witness, run: cat ../alive}
  - {start: holder, run: "exec belay run first -- sh -c 'exec 3>../alive; sleep 60 & echo holding; wait'"}
  - {await: holder, stdout: holding}
  - {name: the lock is held, run: belay run second -- true, exit: 3}
  - {kill: holder, signal: KILL, children: false}
  - {wait: holder}
  - {name: the lock is free, run: "belay run second -- sh -c 'sleep 60 >/dev/null 2>&1 &'"}
  - {name: the command and its child have ended, wait: witness, exit: 0}
  - {run: belay land first -m x, exit: 3, stderr: "refused: interrupted"}
  - {name: a daemon does not hold the lock, run: belay run third -- true}
controls:
  - name: a lock that its holder has to release
    replace: {belay: 'mkdir ../lock || exit 3; "$REAL" "$@"; rmdir ../lock'}
    fails-at: the lock is free
