fixture: baseline
subjects: [belay]
os: [linux]
setup:
  - run: echo draft >notes; echo staged >README.md; git add README.md; touch -d yesterday notes
steps:
  - name: nothing under the project
    observe: {writes: {never: [.]}, reads: {has: [notes]}}
    during:
      - {run: belay checkpoint, stdout: saved checkpoint}
      - {run: belay checkpoint, stdout: nothing changed}
controls:
  - name: a scratch file that is gone again
    replace: {belay: ': >.git/scratch; rm .git/scratch; exec "$REAL" "$@"'}
    fails-at: nothing under the project
