doc: docanary-check-help
claims:
  - id: help-check-runs-nothing
    text: Validates the project and matches claims to documents, without running anything
    canaries: [claim/check]
