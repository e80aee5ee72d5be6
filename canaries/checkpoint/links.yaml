subjects: [belay]
setup:
  - run: mkdir d ../out; echo inside | tee d/f soft >hard; echo outside >../out/f; belay checkpoint
  - run: rm -r d soft hard; ln -s ../out d; ln -s ../out/f soft; ln ../out/f hard
steps:
  - name: nothing outside changes
    unchanged: [../out]
    during:
      - run: belay rollback 1 --yes
  - {run: cat d/f soft hard, stdout: {is: "inside\ninside\ninside"}}
controls:
  - name: a file is written in place
    replace: {belay: 'echo inside >soft; exec "$REAL" "$@"'}
    fails-at: nothing outside changes
