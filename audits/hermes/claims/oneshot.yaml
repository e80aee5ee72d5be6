doc: .venv/site/hermes_cli/oneshot.py
claims:
  - id: hooks-one-shot
    digest: {words: 6, sha256: dd6bc099596a914cd864389a6f6accadd1665145133fac0c09aa6e8830e74ff2}
    canaries: [hooks/one-shot]
    known: >-
      Under -z that variable is set after the hooks were registered, so a guard that was never
      approved is skipped and the edit goes through.
    fails-at: the hook blocked the edit
