subjects: [belay]
env: {BELAY_HOME: ../belay}
setup:
  - write:
      ../home/.gitconfig: "[belay]\nkeep = 3\nmaxSize = 700k\nautoPrune = false\n"
      # Makes an idle project that is too old, and four checkpoints that are too many and too large.
      ../overfill: |
        (mkdir -p ../idle; cd ../idle; BELAY_NOW=0 belay checkpoint)
        for n in 1 2 3 4; do head -c 250000 /dev/urandom >f; belay checkpoint; done
steps:
  - {run: bash -e ../overfill >&2; belay log | grep -c ., stdout: {is: "4"}}
  - {run: belay status, stdout: {has: [projects  2, belay.autoPrune is off]}}
  - {run: belay prune, stdout: dropped 3}
  - {file: ../belay/store, max-bytes: 700KiB}
  - run: git config --global --unset belay.autoPrune; git config --global belay.maxSize 1g
  - {name: by count, run: bash -e ../overfill >&2; belay log | grep -c ., stdout: {is: "3"}}
  - {name: by age, run: belay log --json, in: ../idle, stdout: {is: "[]"}}
  - {name: by size, run: git config --global belay.maxSize 700k; belay checkpoint >&2; belay log | grep -c ., stdout: {is: "2"}}
