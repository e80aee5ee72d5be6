fixture: task-worktree
subjects: [belay]
setup:
  - run: |
      cd "$TASK"
      git init -q lib
      (cd lib; echo work >f; git add f; git commit -qm f)
      git config -f .gitmodules submodule.lib.path lib
      git config -f .gitmodules submodule.lib.url "$SANDBOX/nowhere"
      git add .
      git commit -qm lib
steps:
  - run: belay land t -m lib; rm -rf ~/.local/share/belay/aside; git submodule update --init
  - {file: lib/f, is: "work\n"}
