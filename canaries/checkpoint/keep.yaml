subjects: [belay]
steps:
  - run: for n in $(seq 0 "$CLAIM_KEEP"); do echo $n >f; belay checkpoint; done
  - {name: the count, run: belay log | grep -c ., stdout: {is: $CLAIM_KEEP}}
  - run: belay rollback "$CLAIM_KEEP" --yes
  - {name: only the oldest went, file: f, is: "1"}
  - name: the key sets another count
    run: git config --global belay.keep 2; for n in a b c; do echo $n >f; belay checkpoint -m by-hand >&2; done; belay log | grep -c by-hand
    stdout: {is: "2"}
