fixture: task-in-place
subjects: [belay]
steps:
  - run: [belay run t -- touch a, echo mine >draft, belay run t -- touch b, belay wip -m runs]
  - {name: the draft stays out, git: ., changed: {HEAD: [a, b]}}
controls:
  - name: runs are not recorded
    replace: {belay: 'if [ "$1" = run ]; then shift 3; exec "$@"; fi; exec "$REAL" "$@"'}
    fails-at: the draft stays out
