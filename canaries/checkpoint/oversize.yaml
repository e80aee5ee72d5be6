subjects: [belay]
setup:
  - run: git config --global belay.maxSize 1m
  - write: {../big/f: {size: 2MiB}}
  - run: mkdir ../old ../new; for f in ../old/f ../new/f; do head -c 400000 /dev/urandom >$f; done
  - {run: belay checkpoint -m oldest, in: ../old}
  - {run: belay checkpoint -m newer, in: ../new}
steps:
  - {run: belay checkpoint -m huge, in: ../big, stderr: {has: over the cap, lacks: dropped}}
  - {name: the others keep theirs, run: belay log, in: ../old, stdout: oldest}
  - run: git config --global belay.maxSize 700k
  - name: within a cap's worth, and what goes is named
    run: belay prune
    in: ../big
    stderr: {matches: 'dropped 1 checkpoint of \S+/old, which has 0 left\n +\w+ +oldest$', lacks: newer}
  - name: from another project, the oversize one goes first
    run: touch small; belay checkpoint
    stderr: {matches: 'dropped 1 checkpoint of \S+/big', lacks: over the cap}
  - {run: mv f ../f; belay rollback 1 --yes; cmp f ../f, in: ../new}
