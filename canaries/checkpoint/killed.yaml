fixture: changed-since-checkpoint
subjects: [belay]
steps:
  - name: each verb dies as it writes
    run: |
      for verb in checkpoint "rollback $(cat ../first) --yes" prune; do
        # The kernel ends it in the middle of a write, for certain, and no cleanup runs.
        (ulimit -c 0 -f 1; exec belay $verb >/dev/null) && status=0 || status=$?
        test "$(kill -l $status)" = XFSZ
        bash -e ../recover
        # The loop has builtins only, so the kill follows closely on the first new file.
        rm -f ../belay/store/belay/scratch/.tmp*
        belay $verb >/dev/null &
        while kill -0 $! 2>/dev/null; do
          if compgen -G '../belay/store/belay/scratch/.tmp*' >/dev/null; then kill -9 $! || true; fi
        done
        wait
        bash -e ../recover
        # The first checkpoint after a kill may write a pack. The second leaves loose objects,
        # so that prune has something to write.
        belay checkpoint
        echo $verb | tee note >../mine/note
        belay checkpoint
      done
  - run: rm large f*; belay rollback 1 --yes; diff -r . ../mine
controls:
  - name: a ref is written before its objects
    replace: {belay: 'git hash-object --stdin <<<lost >../belay/store/refs/early; exec "$REAL" "$@"'}
    fails-at: each verb dies as it writes
