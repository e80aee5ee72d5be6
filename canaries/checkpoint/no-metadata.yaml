subjects: [belay]
setup:
  - run: echo same >a; ln a b; touch -t 202001010000 a; touch -t 202101010000 ../later
steps:
  - run: belay checkpoint; rm a b; belay rollback 1 --yes; cmp a b
  - {name: the time is new, run: test a -nt ../later}
  - {name: the files are two, run: test ! a -ef b}
