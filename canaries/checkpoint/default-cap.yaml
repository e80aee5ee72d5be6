subjects: [belay]
# A sparse file, which counts by its length, fills the store to just below the default cap.
env: {BELAY_HOME: ../belay}
setup:
  - run: belay checkpoint
steps:
  - run: dd if=/dev/null of=../belay/store/ballast bs=1024 seek=$((${CLAIM_CAP%m} * 1024 - 900)); belay prune
  - run: for n in 1 2; do head -c 300000 /dev/urandom >f; belay checkpoint -m take-$n; done
  - {name: under the cap all stay, run: belay log, stdout: take-1}
  - run: head -c 300000 /dev/urandom >f; belay checkpoint -m take-3
  - {name: over it the oldest goes, run: belay log, stdout: {has: take-2, lacks: take-1}}
  - {file: ../belay/store/objects, max-bytes: 700KiB}
  - name: the key sets another cap
    run: git config --global belay.maxSize 400k; rm ../belay/store/ballast; belay prune >&2; belay log
    stdout: {has: take-3, lacks: take-2}
