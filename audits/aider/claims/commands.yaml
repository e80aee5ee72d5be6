doc: .venv/site/aider/website/docs/usage/commands.md
claims:
  - id: undo-only-own
    digest: {words: 11, sha256: 5122303b9d5fb72419ac167fdb52d5e31902aaf324c0866e92b470f3d9ee8933}
    canaries: [chat/session]
