subjects: [belay]
env: {DAY: 86400}
setup:
  - run: echo old >f; BELAY_NOW=0 belay checkpoint -m old; echo new >f; BELAY_NOW=0 belay checkpoint -m rested
steps:
  - run: BELAY_NOW=$((CLAIM_DAYS * DAY - 60)) belay checkpoint
  - {name: a minute before, run: belay log, stdout: old}
  - run: export BELAY_NOW; BELAY_NOW=$((CLAIM_DAYS * DAY + 60)); echo newer >f; belay checkpoint -m newer-state; belay prune
  - {name: a minute after, run: belay log, stdout: {has: rested, lacks: old}}
  - name: the key sets another age
    run: git config --global belay.retentionDays 1; BELAY_NOW=$(((CLAIM_DAYS + 2) * DAY)) belay prune >&2; belay log
    stdout: {has: newer-state, lacks: rested}
