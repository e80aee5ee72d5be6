boundaries: [network]
optional: not every system offers the boundary
steps:
  - write: {a.md: "It never deletes a file.\n"}
  - name: with no network and an empty home
    run: docanary extract a.md
    stdout: It never deletes a file.
