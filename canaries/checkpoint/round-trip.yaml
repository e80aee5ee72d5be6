fixture: baseline
subjects: [belay]
setup:
  - write:
      .gitattributes: "* text=auto\n"
      mixed: "a\r\nb\n"
      key: {text: secret, mode: 600}
      run: {text: "true", mode: 755}
      large: {size: 200KiB}
      link: {link: README.md}
      "é -n": odd
  - run: mkdir -p empty/inside; for n in $(seq 70); do echo $n >f$n; done
steps:
  - name: the project is as it was
    unchanged: [.]
    during:
      - run: belay checkpoint
      - run: |
          echo edited | tee README.md key f7 >large
          chmod 644 key run
          mv mixed moved
          rm -r link empty é*
          mkdir -p link/new
      - run: belay rollback 1 --yes
controls:
  - name: modes are only as exact as git's
    replace: {belay: '"$REAL" "$@" && if [ "$1" = rollback ]; then chmod 644 key; fi'}
  - name: new files stay
    replace: {belay: '"$REAL" "$@" && if [ "$1" = rollback ]; then touch moved; fi'}
