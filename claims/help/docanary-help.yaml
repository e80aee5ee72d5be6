doc: docanary-help
claims:
  - id: help-top-purpose
    text: Binds what documents promise to canaries that run the real program
    canaries: [verify/statuses]
  - id: help-top-verify
    text: Run every claim's canaries and controls, and write the receipt
    canaries: [verify/order]
  - id: help-top-check
    text: Validate the project and match claims to documents, without running anything
    canaries: [claim/check]
  - id: help-top-init
    text: Write docanary.yaml, and record the documents' promises as not inspected
    canaries: [claim/init]
  - id: help-top-extract
    text: List the sentences that read as promises, in English, Chinese, Japanese and Korean
    canaries: [claim/extract]
  - id: help-top-new
    text: Bind a claim to a new canary, which fails until it is filled in
    canaries: [claim/new]
  - id: help-top-accept
    text: Rebind stale claims to their reworded text, and show the difference
    canaries: [claim/accept]
  - id: help-top-schema
    text: Print the JSON Schema of one of docanary's file formats
    canaries: [claim/schema]
  - id: help-top-report
    text: Print a report from a receipt
    canaries: [report/formats]
  - id: help-top-merge
    text: Print one receipt from those of shards, and exit by its gate
    canaries: [report/merge]
  - id: help-top-diff
    text: Print what got better or worse between two receipts, as Markdown
    canaries: [report/diff]
  - id: help-top-bisect
    text: Find the commit at which a claim stopped holding
    canaries: [report/bisect]
  - id: help-top-completions
    text: Print a completion script for a shell
    canaries: [report/shell-files]
  - id: help-top-man
    text: Write the man pages into a folder
    canaries: [report/shell-files]
  - id: help-top-verbose
    text: Show each step and command as it starts
    canaries: [verify/verbose]
  - id: help-top-exit-gate
    text: "Exit 0: the gate holds. Exit 1: it does not."
    canaries: [verify/gaps]
  - id: help-top-exit-2
    text: "Exit 2: nothing could be judged."
    canaries: [verify/nothing-judged]
  - id: help-top-list
    text: List each claim with its place and what backs it, without running anything
    canaries: [claim/list]
