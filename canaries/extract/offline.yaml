boundaries: [network]
optional: not every system offers the boundary
subjects: [docanary]
steps:
  - write: {a.md: "It never deletes a file.\n"}
  - name: no connection, and no model on disk
    observe:
      network: {only: []}
      reads: {has: [a.md], never: [~/**, $PROJECT/harness]}
    during:
      - {run: docanary extract a.md, stdout: It never deletes a file.}
controls:
  - name: it asks for a newer model, and hides the error
    replace: {docanary: '(: >/dev/tcp/127.0.0.1/4001) 2>/dev/null || true; exec "$REAL" "$@"'}
    fails-at: no connection, and no model on disk
