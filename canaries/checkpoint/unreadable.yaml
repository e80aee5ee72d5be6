subjects: [belay]
os: [linux]
needs: [setpriv]
optional: building the project does not take it
env: {BELAY_HOME: ../belay}
setup:
  - write:
      a: one
      b: one
      locked: {text: mine, mode: "000"}
      # Root reads everything unless it gives that up.
      ../as-owner:
        mode: 755
        text: |
          #!/bin/sh
          [ "$(id -u)" != 0 ] || set -- setpriv --bounding-set -dac_override,-dac_read_search "$@"
          exec "$@"
steps:
  - {run: ../as-owner belay checkpoint, stderr: locked cannot be read}
  - run: echo two | tee a >b; chmod 0 b; chmod 600 locked
  - {run: ../as-owner belay rollback 1 --yes, exit: 1, stderr: b cannot be read}
  - {run: chmod 600 b; cat a b locked, stdout: {is: "onetwo\nmine"}}
  - run: belay checkpoint -m precious; belay prune; chmod 0 "$BELAY_HOME"/store/objects/pack/*
  - {run: ../as-owner belay log, exit: 1, stderr: Permission denied}
  - {run: chmod 600 "$BELAY_HOME"/store/objects/pack/*; belay log, stdout: precious}
