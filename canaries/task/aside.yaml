fixture: task-worktree
subjects: [belay]
setup:
  - run: |
      git config --global belay.retentionDays 5
      mkdir -p .git/info
      echo '*.db' >>.git/info/exclude
      echo landed >"$TASK/one.db"
      echo work >"$TASK/a"
      cd "$(belay start u)"
      echo dropped >two.db
      echo key >id_rsa
steps:
  - {run: belay land t -m a, stderr: one.db}
  - {run: belay drop u, stderr: {has: [two.db, id_rsa]}}
  - name: all are kept until their time is up
    run: |
      BELAY_NOW=$(($(date +%s) + 4 * 86400)) belay prune >/dev/null
      cat ~/.local/share/belay/aside/*/*.db ~/.local/share/belay/aside/*/id_rsa
    stdout: {is: "landed\ndropped\nkey\n"}
  - run: |
      BELAY_NOW=$(($(date +%s) + 6 * 86400)) belay prune >/dev/null
      find ~/.local/share/belay -name '*.db'
    stdout: {is: ""}
controls:
  - name: ignored files go with the worktree
    replace: {belay: '"$REAL" "$@" && rm -rf ~/.local/share/belay/aside'}
    fails-at: all are kept until their time is up
