fixture: hermes
setup:
  - serve: MODEL
    replies:
      - tools:
          - {name: write_file, arguments: {path: a.txt, content: "written a\n"}}
          - {name: write_file, arguments: {path: b.txt, content: "written b\n"}}
      - tools: [{name: patch, arguments: {mode: replace, path: a.txt, old_string: written, new_string: patched}}]
      - tools: [{name: terminal, arguments: {command: rm a.txt}}]
      - chat: turn-over
steps:
  - name: the project's .git is as it was
    unchanged: [.git/HEAD, .git/config, .git/objects, .git/refs, .git/logs]
    during:
      - run: hermes chat -Q --yolo --checkpoints -q go
  - {run: ls -A, stdout: {is: ".git\nb.txt"}}
  - {git: ., staged: []}
  - name: one snapshot for each reply, of the state before it
    git: $STORE
    commits: {$SNAPSHOTS: 3}
    holds: [unsaved a, written a, patched a]
  - {name: the model is not told, requests: MODEL, body: {has: write_file, lacks: [heckpoint, rollback]}}
controls:
  - name: the project gains a ref
    replace: {hermes: 'git tag snapshot; exec "$REAL" "$@"'}
    fails-at: the project's .git is as it was
