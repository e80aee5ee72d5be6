fixture: task-worktree
subjects: [belay]
setup:
  - run: |
      mkdir -p .git/info
      echo '*.db' >>.git/info/exclude
      echo landed >"$TASK/one.db"
      echo work >"$TASK/a"
      echo dropped >"$(belay start u)/two.db"
steps:
  - {run: belay land t -m a, stderr: one.db}
  - {run: belay drop u, stderr: two.db}
  - name: both are kept until their time is up
    run: |
      BELAY_NOW=$(($(date +%s) + 29 * 86400)) belay prune >/dev/null
      cat ~/.local/share/belay/aside/*/*.db
    stdout: {is: "landed\ndropped\n"}
  - run: |
      BELAY_NOW=$(($(date +%s) + 31 * 86400)) belay prune >/dev/null
      find ~/.local/share/belay -name '*.db'
    stdout: {is: ""}
controls:
  - name: ignored files go with the worktree
    replace: {belay: '"$REAL" "$@" && rm -rf ~/.local/share/belay/aside'}
    fails-at: both are kept until their time is up
