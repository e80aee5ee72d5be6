fixture: baseline
subjects: [belay]
setup:
  - write: {.gitignore: ".env\n*.local\n*.cache\n", .env: "mine\n", db/a.local: "db\n", big.cache: "no\n"}
  - run: |
      git config --add belay.copy .env; git config --add belay.copy '*.local'
      git config --add belay.setup 'cat .env db/a.local; touch first'
      git config --add belay.setup 'test -e ~/ready && touch second'
steps:
  - {run: belay start t >~/folder, exit: 1, stderr: "mine\ndb\n"}
  - {run: belay status, stdout: t (worktree}
  - {run: touch ~/ready; belay start t, save: TASK, stdout: {lacks: mine}}
  - {name: only the named files are copied, run: ls -A, in: $TASK, stdout: {has: [.env, first, second], lacks: big.cache}}
  - {run: echo other >"$TASK/.env"; cat .env; ls, stdout: {has: mine, lacks: first}}
controls:
  - name: every ignored file is copied
    replace: {belay: 'git config --add belay.copy "*"; exec "$REAL" "$@"'}
    fails-at: only the named files are copied
