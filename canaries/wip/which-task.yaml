# Each task's paths are those that were clean when it started, which shows whose commit it is.
fixture: task-in-place
subjects: [belay]
setup:
  - run: 'touch first; belay start later --in-place; touch second'
steps:
  - run: belay wip -m latest
  - {name: the latest to start, git: ., changed: {HEAD: [second]}}
  - run: belay run t -- sh -c 'belay start later --in-place; belay wip -m holder'
  - {name: the holder, git: ., changed: {HEAD: [first]}}
  - run: belay run later -- touch other; belay run t -- touch third; belay wip -m ran
  - {name: the latest to run, git: ., changed: {HEAD: [third]}}
controls:
  - name: the oldest task is meant
    replace: {belay: '"$REAL" start t --in-place; exec "$REAL" "$@"'}
    fails-at: the latest to start
