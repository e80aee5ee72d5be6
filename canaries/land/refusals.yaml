fixture: task-worktree
subjects: [belay]
setup:
  - run: |
      mkdir -p .git/info
      echo local.db >>.git/info/exclude
      for file in README.md new local.db; do echo task >"$TASK/$file"; echo mine >$file; done
      git -C "$TASK" add -f local.db
steps:
  - unchanged: [README.md, new, local.db, $TASK]
    during:
      - name: each file is named
        run: belay land t -m x
        exit: 3
        stderr: {has: ["refused: user-changes", README.md, new, local.db]}
  - run: 'rm new local.db; git commit -qam mine'
  - {run: belay land t -m x, exit: 3, stderr: {has: ["refused: conflict", README.md]}}
  - {git: ., commits: {main: 2}, clean: true, worktrees: 2}
controls:
  - name: ignored files are not looked for
    replace: {belay: 'rm -f local.db; exec "$REAL" "$@"'}
    fails-at: each file is named
