fixture: task-worktree
subjects: [belay]
steps:
  - name: a file one byte over the limit
    run: |
      limit=$(git -c "size.given=$CLAIM_SIZE" config --type=int size.given)
      dd if=/dev/null of=over bs=1 seek=$((limit + 1))
      dd if=/dev/null of=at-limit bs=1 seek="$limit"
    in: $TASK
  - run: [belay wip -m x, belay land t -m x]
    in: $TASK
    exit: 3
    stderr: {has: ["refused: large-file", over], lacks: at-limit}
  - {run: 'rm over at-limit; echo four >small; git config belay.maxFileSize 4', in: $TASK}
  - {run: belay wip -m x, in: $TASK, exit: 3, stderr: small}
  - {git: $TASK, commits: {HEAD: 1, main: 1}, staged: []}
