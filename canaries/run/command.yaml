fixture: task-worktree
subjects: [belay]
setup:
  - run: echo unsaved >"$TASK/draft"
steps:
  - run: belay run t -- sh -c 'pwd; cat; rm draft; echo said >&2; exit 42'
    stdin: "typed\n"
    exit: 42
    stdout: {is: "$TASK\ntyped\n"}
    stderr: said
  - {name: there was a checkpoint, run: [belay rollback 1 --yes, grep -x unsaved draft], in: $TASK}
  - {name: an unknown name, run: belay run new -- pwd, stderr: "works in place: the command changes $SANDBOX/repo", stdout: {is: "$SANDBOX/repo\n"}}
  - {run: belay status, stdout: "new (in place)"}
controls:
  - name: no checkpoint is taken
    replace: {belay: 'if [ "$1" = run ]; then shift 3; cd "$TASK"; exec "$@"; fi; exec "$REAL" "$@"'}
    fails-at: there was a checkpoint
