fixture: task-worktree
subjects: [belay]
setup:
  - {run: 'echo committed >a; belay wip -m a; echo uncommitted >b', in: $TASK}
steps:
  - {run: belay drop t, stderr: refs/belay/dropped/t-}
  - {git: ., commits: {main: 1}, worktrees: 1, clean: true}
  - name: the work is kept
    run: |
      kept=$(git for-each-ref --format='%(refname)' refs/belay/dropped)
      git show "$kept:a" "$kept:b"
    stdout: {is: "committed\nuncommitted\n"}
controls:
  - name: uncommitted work is thrown away
    replace: {belay: 'rm "$TASK/b"; exec "$REAL" "$@"'}
    fails-at: the work is kept
