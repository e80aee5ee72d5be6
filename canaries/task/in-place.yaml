fixture: baseline
subjects: [belay]
setup:
  - run: echo unsaved >draft
steps:
  - run: belay start t --in-place
    stdout: {is: "$SANDBOX/repo\n"}
    stderr: {has: works in place, lacks: worktree}
  - {git: ., branch: main, worktrees: 1}
  - {name: the draft comes back, run: [rm draft, belay rollback 1 --yes, grep -x unsaved draft]}
  - run: echo task >a
  - unchanged: [.]
    during:
      - run: belay drop t
  - {run: belay drop t, exit: 1}
controls:
  - name: no checkpoint is taken
    replace: {belay: 'if [ "$1" = start ]; then mv draft ..; "$REAL" "$@"; mv ../draft .; else exec "$REAL" "$@"; fi'}
    fails-at: the draft comes back
