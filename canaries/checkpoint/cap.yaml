fixture: baseline
subjects: [belay]
env: {BELAY_HOME: ../belay}
setup:
  - run: git config --global belay.maxSize 1m; git config belay.maxSize 1g
  - write: {../idle/f: {size: 300KiB}}
  - {run: belay checkpoint, in: ../idle}
steps:
  - name: the cap holds after each checkpoint
    run: |
      for n in 1 2 3 4; do
        head -c 400000 /dev/urandom >f
        cp f ../take-$n
        belay checkpoint -m take-$n
        test "$(du -sk ../belay/store | cut -f1)" -le 1024
      done
  - {run: belay log, stdout: {has: [take-4, take-3], lacks: take-2}}
  - {run: belay log --json, in: ../idle, stdout: {is: "[]"}}
  - run: git config --global belay.maxSize 600k; belay prune
  - {name: and after a prune, run: 'test "$(du -sk ../belay/store | cut -f1)" -le 600'}
  - run: rm f; belay rollback 1 --yes; cmp f ../take-4
controls:
  - name: the cap is not applied
    replace: {belay: 'GIT_CONFIG_GLOBAL=/dev/null exec "$REAL" "$@"'}
    fails-at: the cap holds after each checkpoint
