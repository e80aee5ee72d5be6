fixture: baseline
subjects: [belay]
setup:
  - run: git switch -qc topic; belay run t -- touch during; touch after
steps:
  - run: belay wip -m work
  - {git: ., changed: {HEAD: [after, during]}}
