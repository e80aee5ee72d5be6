doc: docanary-merge-help
claims:
  - id: help-merge
    text: Print one receipt from those of shards, and exit by its gate
    canaries: [report/merge]
  - id: help-merge-never-green
    text: A claim that no shard ran fails the gate. Shards of different inputs are refused.
    canaries: [report/merge]
