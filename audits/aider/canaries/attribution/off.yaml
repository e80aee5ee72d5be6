# Without the trailer, which would itself keep the names unmarked.
fixture: dirty
steps:
  - run: aider --no-attribute-co-authored-by --no-attribute-author --no-attribute-committer --message go a.txt
  - {git: ., commits: {main: 3}}
  - {name: nothing is marked, run: git log --format=full, stdout: {lacks: aider}}
controls:
  - name: the two flags are ignored
    replace: {aider: 'exec "$REAL" "$1" "${@:4}"'}
    fails-at: nothing is marked
