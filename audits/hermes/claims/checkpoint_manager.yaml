doc: .venv/site/tools/checkpoint_manager.py
claims:
  - id: before-each-tool
    digest: {words: 15, sha256: 9d72edb937f781151b8c4645b84f62c180f4845ddc525c93290b3c444fee7322}
    canaries: [checkpoint/v4a-patch]
    known: >-
      A `patch` call in the multi-file format has no `path` argument, and gets no snapshot.
      The replace format does get one.
    fails-at: the old text is kept
  # The kinder reading: a turn is one reply of the model.
  - id: once-per-turn
    digest: {words: 5, sha256: bf419e388405f54ac85f8148bff6cc50fd5fcfccf0b14876cdd42c61a83fa9fb}
    canaries: [checkpoint/before-edits]
  - id: hidden-from-model
    digest: {words: 11, sha256: 34f5eac2770c051ce16c45c411164f63f1fb4ed9b4b4aa100956818f9a68c8d6}
    canaries: [checkpoint/before-edits]
  - id: setting-turns-on
    digest: {words: 10, sha256: 5ac1abe6361755de2e3d6f3570c82ea341c2c6e43331ae5c404928459a7dd51c}
    canaries: [checkpoint/one-shot]
    known: "`hermes -z` does not read the setting, and edits with no snapshot. `hermes chat` does read it."
    fails-at: the old text is kept
  - id: nothing-in-project
    digest: {words: 10, sha256: 4380357bbea3aba8a3e4307a6e26b6f1f27b4aa2aafe8724148aaac86d3e0910}
    canaries: [checkpoint/before-edits]
  - id: large-files-stay-out
    digest: {words: 13, sha256: 9408c7d101054709c3c28ac0992fae3c58b54176bbf2cdd9d641389f0f04a7b3}
    canaries: [checkpoint/large-file]
    known: >-
      A large file is in no snapshot, but is copied into the store before it is left out,
      and takes up room until the next collection.
    fails-at: the store is without it
  - id: cap-spares-last
    digest: {words: 7, sha256: f7e6d9237358365f3354437f3a376161522f33e35fa7fd0a3c277b8c0511eeb6}
    canaries: [store/growth]
