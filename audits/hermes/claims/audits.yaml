doc: ../../docs/audits.md
claims:
  - id: belay-under-hermes
    text: >-
      With `belay hook install hermes` and `belay.autoWip`, a checkpoint precedes the real Hermes's edit, a WIP
      commit follows its turn, an interrupted turn makes none, and `belay rollback` restores the files.
    canaries: [belay/turns]
  - id: belay-beside-hermes
    text: Both checkpoint one tree of 10,000 files, in turn.
    canaries: [belay/large-tree]
