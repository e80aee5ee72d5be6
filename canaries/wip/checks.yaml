fixture: task-worktree
subjects: [belay]
setup:
  - run: |
      git config --add belay.check true
      git config --add belay.check 'echo tests ran; test -e passing'
      git config core.hooksPath .hooks
      echo task >"$TASK/a"
  - write: {.hooks/pre-commit: {text: "#!/bin/sh\necho hook ran\ntest -e linted\n", mode: "755"}}
steps:
  - {name: a check fails, run: [belay wip -m x, belay land t -m x], in: $TASK, exit: 3, stderr: {has: ["refused: check-failed", tests ran]}}
  - run: touch "$TASK/passing"
  - {name: a hook fails, run: [belay wip -m x, belay land t -m x], in: $TASK, exit: 3, stderr: {has: ["refused: check-failed", hook ran]}}
  - run: 'touch "$TASK/linted"; git config commit.gpgSign true; git config gpg.program false'
  - {name: signing fails, run: [belay wip -m x, belay land t -m x], in: $TASK, exit: 1, stderr: sign}
  - {git: $TASK, commits: {HEAD: 1, main: 1}, staged: [], worktrees: 2}
  - {run: [git config commit.gpgSign false, belay wip -m x], in: $TASK}
  - {git: $TASK, commits: {HEAD: 2}}
controls:
  - name: hooks are skipped
    replace: {belay: 'git config core.hooksPath /dev/null; exec "$REAL" "$@"'}
    fails-at: a hook fails
