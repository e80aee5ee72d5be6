doc: .venv/site/hermes_cli/checkpoints.py
claims:
  - id: status
    digest: {words: 5, sha256: afa53ab0f6133171f29d623b8b0db4a32e2e4ca4b52bf5ad745afba247d23df3}
    canaries: [store/commands]
  - id: list
    digest: {words: 5, sha256: 72d7bf6c56acd24c537f8bbd20a061561b10ed4bdb171b262bbe83012d8ee34c}
    canaries: [store/commands]
  - id: prune-now
    digest: {words: 7, sha256: 6d03d036aab6bb4e430d447388a2154bb1dd1979f16d36b8f98d5d3defcf0cb6}
    canaries: [store/commands]
  - id: clear
    digest: {words: 6, sha256: 386094efbcc28e9e25587c3e0e9a324caab4ba491c6daec9004ed671a69eac7a}
    canaries: [store/commands]
  - id: clear-legacy
    digest: {words: 5, sha256: a6d748de9a416a4f45af77f7015ec273757e63e557bd74b76bb86af87206a466}
    canaries: [store/commands]
