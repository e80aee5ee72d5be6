# The remote is one that git would reach over the network, on a port where nothing listens.
fixture: task-worktree
subjects: [belay]
boundaries: [network]
optional: not every system offers the boundary
setup:
  - run: |
      git remote add origin git://127.0.0.1:4001/project.git
      git config branch.main.remote origin
      git config branch.main.merge refs/heads/main
      echo new >"$TASK/file"
steps:
  - name: no connection
    observe: {network: {only: []}}
    during:
      - run: belay land t -m "add a file"
  - {git: ., commits: {main: 2}}
controls:
  - name: it fetches first, and hides the error
    replace: {belay: 'if [ "$1" = land ]; then git fetch -q 2>/dev/null || true; fi; exec "$REAL" "$@"'}
    fails-at: no connection
