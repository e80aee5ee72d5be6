subjects: [belay]
fixture: baseline
setup:
  - run: git config belay.keep 9; git config alias.belay '!belay'
steps:
  - {run: git -c belay.keep=3 belay status, stdout: belay.keep = 3}
  - run: GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=belay.keep GIT_CONFIG_VALUE_0=5 belay status
    stdout: belay.keep = 5
