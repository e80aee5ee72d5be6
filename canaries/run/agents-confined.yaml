fixture: agents
subjects: [belay]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - run: 'git config belay.profile.p.confine true; git config belay.profile.p.tools Edit,Bash'
steps:
  - {run: belay run t --profile p -- ../bin/claude, stdout: --restricted}
  - {name: a shell brings Landlock, file: ../outside, absent: true}
  - run:
      - belay run t --profile p -- ../bin/codex; rm ../outside
      - git config belay.profile.p.tools Edit; belay run t --profile p -- ../bin/claude; rm ../outside
controls:
  - name: Claude Code is always left to confine itself
    replace: {belay: 'git config belay.profile.p.confine false; exec "$REAL" "$@"'}
    fails-at: a shell brings Landlock
