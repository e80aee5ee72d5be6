subjects: [belay]
setup:
  - write: {large: {size: 300KiB}, note: "hello\n"}
  - run: cp -R . ../twin
steps:
  - {run: belay checkpoint | cut -d' ' -f3, save: ID}
  - {run: belay checkpoint, in: ../twin, stdout: saved}
  - {file: ../home/.local/share/belay/store, mode: 700, max-bytes: 400KiB}
  - {run: 'git --git-dir ~/.local/share/belay/store show "$ID:note"', stdout: {is: hello}}
  - run: XDG_DATA_HOME=$SANDBOX/data belay checkpoint; BELAY_HOME=$SANDBOX/chosen belay checkpoint
  - {run: git --git-dir ../data/belay/store rev-parse --is-bare-repository, stdout: "true"}
  - {file: ../chosen/store, mode: 700}
