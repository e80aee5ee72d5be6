doc: .venv/site/hermes_cli/banner.py
claims:
  - id: update-check-is-cached
    digest: {words: 4, sha256: 76c6dc218212d2304aaa061091573e80018fa995dd91b9a5a2928947ffe0f5b7}
    canaries: [privacy/update-check]
