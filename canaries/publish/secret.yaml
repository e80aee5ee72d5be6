fixture: with-remote
subjects: [belay]
env: {RANDOM_TEXT: q8Zr2LmX7vKd4TnB9wYc1HsF6gJp3AeU5oRi}
setup:
  - run: 'echo "ghp_$RANDOM_TEXT" >a; git add a; git commit -qm add; git rev-parse --short HEAD'
    save: LEAK
  - run: 'git rm -q a; git commit -qm remove'
steps:
  - name: a secret that was removed again
    run: belay publish --approve "$(git rev-parse HEAD)"
    exit: 3
    stderr: {has: ["refused: secret", $LEAK], lacks: $RANDOM_TEXT}
  - run: 'git reset -q origin/main; git commit -q --allow-empty -m "use ghp_$RANDOM_TEXT"'
  - run: belay publish --approve "$(git rev-parse HEAD)"
    exit: 3
    stdout: {lacks: $RANDOM_TEXT}
    stderr: {has: "refused: secret", lacks: $RANDOM_TEXT}
  - {git: ., commits: {origin/main: 1}}
controls:
  - name: only the net change is scanned
    replace: {belay: 'if git diff --quiet origin/main; then exec git push -q origin main; fi; exec "$REAL" "$@"'}
    fails-at: a secret that was removed again
