doc: docanary-bisect-help
claims:
  - id: help-bisect
    text: Find the commit at which a claim stopped holding
    canaries: [report/bisect]
  - id: help-bisect-clone
    text: It works in a throwaway clone, and leaves your checkout as it is.
    canaries: [report/bisect]
