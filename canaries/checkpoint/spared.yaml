fixture: baseline
subjects: [belay]
env: {DAY: 86400, BELAY_NOW: 0}
setup:
  - write: {../home/.gitconfig: "[belay]\nkeep = 1\nmaxSize = 1k\nretentionDays = 3\n"}
steps:
  - run: |
      echo first >f; belay start task --in-place
      echo early >f; belay rollback 1 --yes
      echo unsaved >f; belay rollback 2 --yes
      for text in middle newest; do echo $text >f; belay checkpoint; done
  - {run: BELAY_NOW=$((2 * DAY)) belay prune, in: ../home}
  - name: three are spared
    run: rm f; all=$(belay log | awk '{ print $1 }'); for n in $all; do belay diff $n | tail -1; done
    stdout: {is: "+newest\n+unsaved\n+first"}
  - {run: BELAY_NOW=$((4 * DAY)) belay prune, in: ../home}
  - {name: until they are too old, run: belay log --json, stdout: {is: "[]"}}
