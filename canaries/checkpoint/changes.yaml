fixture: baseline
subjects: [belay]
setup:
  # The pause lets the stat cache trust the file.
  - run: echo aaa >a; touch -t 202001010000 a; sleep 0.1
steps:
  - run: belay checkpoint; belay checkpoint; touch README.md; belay checkpoint
  - {name: one checkpoint, run: belay log | grep -c ., stdout: {is: "1"}}
  - run: echo bbb >a; touch -t 202001010000 a; sleep 0.1; belay checkpoint
  - run: rm a; belay rollback 1 --yes
  - {name: the edit was saved, file: a, is: bbb}
