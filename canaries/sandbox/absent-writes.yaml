# Landlock stacks 16 rule sets at most. belay adds them until no more fit, and docanary runs there.
fixture: greeter
subjects: [docanary]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - run: |
      git config --global belay.profile.p.confine true
      git config --global belay.profile.p.checkpoints false
      git config --global belay.profile.p.writable "$SANDBOX"
      echo 'boundaries: [writes]' >>canaries/greet.yaml
  - write:
      ../nest: |
        mkdir in && cd in || exit
        belay run t --profile p -- sh "$SANDBOX/nest"
        cd "$SANDBOX/repo"
        test -e .docanary || docanary verify
steps:
  - {run: sh ../nest, in: ../tmp}
  - {file: .docanary/receipt.json, has: ['"writes": false', '"status": "NOT RUN"']}
