# Landlock stacks 16 rule sets at most, so somewhere down this chain it cannot be enforced.
subjects: [belay]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - run: |
      git config --global belay.profile.p.confine true
      git config --global belay.profile.p.checkpoints false
      git config --global belay.profile.p.writable "$SANDBOX"
  - write:
      ../nest: |
        [ "$1" -le 16 ] || { echo started regardless; exit; }
        mkdir in && cd in && exec belay run t --profile p -- sh "$SANDBOX/nest" $(($1 + 1))
steps:
  - {run: sh ../nest 0, exit: 1, stderr: cannot be enforced, stdout: {is: ""}}
