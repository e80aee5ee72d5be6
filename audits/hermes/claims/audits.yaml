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
  - id: belay-follows-worktree
    text: Under `-w`, the checkpoint is of the worktree.
    canaries: [belay/worktree]
  - id: belay-follows-gateway
    text: Under the gateway it is of the project, and Hermes's keys stay out of the store.
    canaries: [belay/gateway]
  - id: belay-from-home
    text: Started in the home folder, Hermes can edit a project's file, and does not run a command that belay blocks.
    canaries: [belay/from-home]
  - id: belay-follows-profile
    text: The hooks run under Hermes's active profile.
    canaries: [belay/profile]
  - id: belay-confines
    text: A profile's `tools` and `confine` hold.
    canaries: [belay/confined]
  - id: belay-missing
    text: If belay is missing, Hermes runs the tool in spite of `fail_closed`.
    canaries: [belay/missing]
  - {id: no-analytics, text: None in a turn, canaries: [privacy/update-check]}
  - {id: update-check, text: Asks PyPI once its last answer is 6 hours old, canaries: [privacy/update-check]}
  - {id: leaves-nothing, text: Nothing, under: Connections and files, canaries: [privacy/files-left]}
