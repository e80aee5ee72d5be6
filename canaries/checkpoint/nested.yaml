fixture: baseline
subjects: [belay]
setup:
  - run: git clone -q . sub; git init -q unborn; echo one >unborn/f
steps:
  - {run: belay checkpoint | cut -d' ' -f3, save: ID}
  - name: the checkpoint's files
    run: git --git-dir ~/.local/share/belay/store ls-tree -r --name-only "$ID"
    stdout: {is: "README.md\nsub/README.md\nunborn/f"}
  - unchanged: [sub, unborn]
    during:
      - run: echo two | tee sub/README.md >unborn/f; belay rollback 1 --yes
