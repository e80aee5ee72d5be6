doc: chat-help
claims:
  - id: checkpoints-flag
    digest: {words: 11, sha256: 593fa50892b51c6460bdf1fc469bdffac20e85f538e3f68daa1a8eb725b9c761}
    canaries: [checkpoint/before-edits, rollback/session]
  - id: hooks-accept-flag
    digest: {words: 12, sha256: dcde33e1742a9513fd6efe616f1772f48df22bfbb63ca71d500839ce4cf285cc}
    canaries: [hooks/protocol]
