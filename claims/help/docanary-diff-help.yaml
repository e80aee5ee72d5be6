doc: docanary-diff-help
claims:
  - id: help-diff
    text: Print what got better or worse between two receipts, as Markdown
    canaries: [report/diff]
  - id: help-diff-exit
    text: Exits 1 if anything got worse.
    canaries: [report/diff]
