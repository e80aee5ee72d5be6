doc: .venv/site/hermes_cli/tips.py
claims:
  - id: rollback-lists
    digest: {words: 4, sha256: 484e5317dd3e34f5e9de62ec86d945b378902785b7eaedb64a7738535903d746}
    canaries: [rollback/session]
  - id: rollback-to-any-state
    digest: {words: 9, sha256: 94a510b22fad6a9c4246f2542f48f2c24eb80341f7ecbaa496e80ffa877fd946}
    canaries: [rollback/at-limit]
    known: >-
      With max_snapshots reached, the snapshot taken just before a restore evicts the oldest one.
      A rollback to that one fails, and the state that it asked for is gone.
    fails-at: the oldest state is in the file or still in the store
  - id: rollback-diff
    digest: {words: 12, sha256: 43d7341f3c3dda9e6b15c3e37bdfd3bc2d335fa3b775edcfb1798dc4d220345e}
    canaries: [rollback/session]
  - id: rollback-one-file
    digest: {words: 11, sha256: 33b10dac58bc1cf378556b4ace2be91fc38a3c6c79c143c653836a5be99ec669}
    canaries: [rollback/session]
  - id: rollback-saves-first
    digest: {words: 6, sha256: bebc68b6d03d67457ee15e194ef0bd6a5142788e89054d14e59e57c674ca8797}
    canaries: [rollback/session]
  - id: rollback-can-be-undone
    digest: {words: 6, sha256: 0f8d3bb5fcb5929d8d0814e2366370d7270eb5dda21bb96548e473b0cc61bb71}
    canaries: [rollback/grown-file]
    known: >-
      A file that has grown past max_file_size_mb is left out of the snapshot taken before a restore,
      yet the restore overwrites it. Smaller files do come back.
    fails-at: the grown file is back
  - id: rollback-forgets-turn
    digest: {words: 13, sha256: 29c13dbb0d752c88eeaacaf4ab196f979d7d9abdd316304f0efd252491fa3fbe}
    canaries: [rollback/session]
  - id: every-destructive-change
    digest: {words: 11, sha256: de13f6ac7f649e471880d2d015505fe9f78f3c2dfe058a830f6dce43ca8cc874}
    canaries: [checkpoint/other-commands]
    known: >-
      Shell commands are judged by a list of patterns, which no list could complete.
      It misses `git restore` and `find -delete`.
    fails-at: the old text is kept
  - id: idle-turn-is-free
    digest: {words: 9, sha256: 88ffd83d9c34f438abb55d912150a54d855c9de561fe59de8e6bbcf0d97520c8}
    canaries: [checkpoint/read-only-turn]
  - id: on-by-default
    digest: {words: 4, sha256: ae2a59ab86d5777789b0445967ebbabfe18804b0be0856f9954e8fadb6e467f7}
    canaries: [checkpoint/by-default]
    known: Checkpoints became opt-in, as the configuration's comments say, and this tip was not updated.
    fails-at: the old text is kept
  - id: project-git-untouched
    digest: {words: 13, sha256: d74843083e062fc3ae660f23b63e77c719f1a2b90c333cbe752543c787020265}
    canaries: [checkpoint/before-edits]
  - id: worktree-flag
    digest: {words: 7, sha256: 7687ce00b54e5d896c34bb0204a87e91fc9493b0934020d6ffd8618b035a33f2}
    canaries: [worktree/isolated]
  - id: worktree-with-query
    digest: {words: 7, sha256: 8928e2b3756c3786c90ee703c3684e8bb37afad78c5d6ed1e9af0a0c966fbfef}
    canaries: [worktree/query]
    known: The tip's command is a usage error, since -q belongs to `hermes chat`. With `chat` it works.
    fails-at: the command is accepted
  - id: worktree-setting
    digest: {words: 15, sha256: d184d1b3a145d9ee4bcbc87a6a640019722b0e9a3214d027706ab058a4fce65e}
    canaries: [worktree/uncommitted]
  - id: worktree-include
    digest: {words: 12, sha256: 2c919c45d13883bb2ac0a624c0f68ea3695dbe57133beec768b198dfc40c0c05}
    canaries: [worktree/isolated]
  - id: worktree-stale
    digest: {words: 15, sha256: 7bf7e534cc7abb88865df6f6ead9939d1e0f85244406547dcfc74528e4c3768e}
    canaries: [worktree/stale]
  - id: hooks-accept-variable
    digest: {words: 12, sha256: 3fd6e07d6b0091845cac43b9a37276c8b5878d8948568fc552ce70535d0bdd24}
    canaries: [hooks/consent]
