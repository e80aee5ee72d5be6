fixture: task-worktree
subjects: [belay]
setup:
  - run: |
      echo task >"$TASK/a"
      printf 'deps/\nlocal.cfg\n' >.gitignore; git add .gitignore; git commit -qm moved
      cp .gitignore "$TASK"; mkdir "$TASK/deps"; touch "$TASK/deps/lib" "$TASK/local.cfg"
      echo main >m; git add m; git commit -qm m
      git config belay.check 'echo on main: $(git rev-list --count main); ! cat a m deps/lib local.cfg'
steps:
  - unchanged: [$TASK]
    during:
      - name: only the merged result fails the check
        run: belay land t -m x
        exit: 3
        stderr: {has: ["refused: check-failed", "on main: 3"]}
  - {git: ., commits: {main: 3}, clean: true, worktrees: 2}
  - name: a result that passes is landed
    run: git config belay.check 'cat a m'; belay land t -m x
  - {git: ., commits: {main: 4}, changed: {main: [a]}}
controls:
  - name: the checks run in the task's folder, before the squash
    replace: {belay: '(cd "$TASK"; sh -c "$(git config belay.check)") || exit 3; git config belay.check true; exec "$REAL" "$@"'}
    fails-at: only the merged result fails the check
