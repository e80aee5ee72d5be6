doc: .venv/site/agent/shell_hooks.py
claims:
  - id: hooks-no-shell
    digest: {words: 7, sha256: e154b79d83f3ecb7dc787199de307d7f4bfc44170c0b8935f7cdb8c6b56d686f}
    canaries: [hooks/protocol]
  - id: hooks-need-consent
    digest: {words: 9, sha256: 2b0146cbf9e7d3a30fba38fd0c0c508c9c6ac96edd0f9c522725f023178efec3}
    canaries: [hooks/consent]
  - id: hooks-input
    digest: {words: 5, sha256: 9da090811cefc8562746ac00765c47f7cb5aff27c57676d598d3d32000b3975e}
    canaries: [hooks/protocol]
  - id: hooks-other-output
    digest: {words: 7, sha256: e82c4bfc9380f752b1e65713d868b54dd8d8bb39fbd8f6d2ef2a1a50051f4c9a}
    canaries: [hooks/protocol]
  - id: hooks-block
    digest: {words: 8, sha256: 17db30cb23dcf6869bd33217a33235876dbc44bb46720076157d0fe339816500}
    canaries: [hooks/protocol]
  - id: hooks-context
    digest: {words: 4, sha256: dbcd0380a4bbf5ba1bfd3ec5b6e7582804ef26e30ecf32f3df18892ac6eb29ce}
    canaries: [hooks/protocol]
  - id: hooks-turn-completed
    digest: {words: 8, sha256: 2976bffe39251e0a3c94abb76004c3d7cfc14cc79cdd15101e8f6fd63c56c0ae}
    canaries: [hooks/protocol]
