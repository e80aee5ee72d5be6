fixture: baseline
subjects: [belay]
timeout: 20s
setup:
  - run: mkdir ../done
steps:
  - name: one of six wins
    race: 6
    # Whoever gets in stays until all the others have got in or been refused.
    run: |
      belay run "t$COPY" -- sh -c 'touch ../done/$COPY; until [ $(ls ../done | wc -l) = 6 ]; do sleep 0.05; done' && exit
      code=$?
      touch "../done/$COPY"
      exit $code
    exits: {0: 1, 3: 5}
controls:
  - name: the lock is not taken
    replace: {belay: 'shift 3; exec "$@"'}
