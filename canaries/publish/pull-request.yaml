fixture: with-remote
subjects: [belay]
setup:
  - write:
      ../bin/gh: {text: "#!/bin/sh\necho \"$@\" after $(git rev-parse -q --verify --symbolic origin/belay/t) >>\"$SANDBOX/calls\"\n", mode: "755"}
  - {run: belay start t, save: TASK}
  - {run: git commit -q --allow-empty -m work, in: $TASK}
steps:
  - {run: PATH=$SANDBOX/bin:$PATH belay publish --pr, in: $TASK, exit: 3}
  - {name: no request without approval, file: ../calls, absent: true}
  - {run: 'PATH=$SANDBOX/bin:$PATH belay publish --pr --approve "$(git rev-parse HEAD)"', in: $TASK}
  - {file: ../calls, is: "pr create --fill --head belay/t --base main after origin/belay/t\n"}
  - name: from a fork
    run: |
      git config "url.$SANDBOX/origin.git.insteadOf" https://hub.invalid/me/p
      git remote set-url origin https://hub.invalid/me/p
      git remote add upstream https://hub.invalid/them/p
      PATH=$SANDBOX/bin:$PATH belay publish --pr --approve "$(git rev-parse HEAD)"
    in: $TASK
  - {file: ../calls, has: "--head me:belay/t "}
controls:
  - name: the request is opened first
    replace: {belay: '"$SANDBOX/bin/gh" pr create; exec "$REAL" "$@"'}
    fails-at: no request without approval
