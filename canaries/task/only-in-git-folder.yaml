fixture: task-worktree
subjects: [belay]
setup:
  - {run: echo skipped >README.md; belay wip -m a, in: $TASK}
  - run: echo mine >README.md; git commit -qam mine
  - in: $TASK
    run: |
      git rebase main || git rebase --skip
      echo only-staged >b; git add b; echo edited >b
  - run: cd "$(belay start u)"; echo a-key >id_rsa; git add id_rsa; rm id_rsa
steps:
  - run: belay land t -m work; belay drop u
  - name: the commit and the staged version are kept
    run: git log -p --glob=refs/belay/dropped
    stdout: {has: [+skipped, +only-staged], lacks: a-key}
  - {run: cat ~/.local/share/belay/aside/u-*/.git/staged/id_rsa, stdout: a-key}
controls:
  - name: the reflogs are not read
    replace: {belay: 'git reflog expire --expire=all --all; rm -f .git/worktrees/t/logs/HEAD; sed -i "s/\"id\": \"..../\"id\": \"0000/" ~/.local/share/belay/tasks/*/*.json; exec "$REAL" "$@"'}
    fails-at: the commit and the staged version are kept
