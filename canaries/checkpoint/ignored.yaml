fixture: baseline
subjects: [belay]
setup:
  - write: {.gitignore: "*.log\n!keep.log\n", .git/info/exclude: "private\n", ../home/.config/git/ignore: "*.swp\n"}
  - run: touch a.log keep.log tracked.log private a.swp; git add -f tracked.log
steps:
  - {run: belay checkpoint | cut -d' ' -f3, save: ID}
  - name: the checkpoint's files
    run: git --git-dir ~/.local/share/belay/store ls-tree -r --name-only "$ID"
    stdout: {is: ".gitignore\nREADME.md\nkeep.log\ntracked.log"}
  - write: {.gitignore: "data/\n", data/x: since, new: new}
  - name: ignored files stay
    unchanged: [a.log, private, a.swp, data]
    during:
      - run: belay rollback "$ID" --yes; belay rollback "$ID" --yes
  - {file: new, absent: true}
controls:
  - name: a rollback that ends in git clean
    replace: {belay: '"$REAL" "$@" && if [ "$1" = rollback ]; then git clean -fdq data; fi'}
    fails-at: ignored files stay
