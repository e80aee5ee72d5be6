subjects: [belay]
env: {BELAY_HOME: ../belay}
steps:
  - race: 4
    run: mkdir ../$COPY; cd ../$COPY; echo $COPY >f; belay checkpoint; belay prune; rm f; belay rollback 1 --yes; grep -x $COPY f
  - run: git --git-dir ../belay/store fsck --strict
  - {run: belay status, stdout: projects  4}
