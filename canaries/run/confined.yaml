fixture: task-worktree
subjects: [belay]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - run: |
      mkdir ~/state
      git config belay.profile.p.confine true
      git config belay.profile.p.writable '~/state'
steps:
  - run: belay run t --profile p -- sh -ec 'echo inside >a; mktemp >/dev/null; touch ~/state/s'
  - {file: $TASK/a, is: "inside\n"}
  - unchanged: [README.md]
    during:
      - name: writes outside fail
        run:
          - belay run t --profile p -- sh -c 'echo out >"$SANDBOX/repo/README.md"'
          - belay run t --profile p -- rm "$SANDBOX/repo/README.md"
          - belay run t --profile p -- git add a
        exit: nonzero
        stderr: Permission denied
  - {name: its temporary folder is its own, run: belay run t --profile p -- touch "$TMPDIR/shared", exit: 1, stderr: Permission denied}
controls:
  - name: the profile is not applied
    replace: {belay: 'shift 4; exec "$REAL" run t "$@"'}
    fails-at: writes outside fail
