fixture: hook-events
subjects: [belay]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - run: git config belay.profile.p.confine true
steps:
  - {run: belay run t --profile p -- ../event claude PreToolUse Write, exit: 2, stderr: blocked this tool}
  - run: git config belay.profile.p.writable ~/.local/share/belay
  - run: belay run t --profile p -- sh -c 'touch a; ../event claude PreToolUse Write'
  - {run: belay log, stdout: before Write}
