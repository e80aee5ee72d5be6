doc: docanary-check-help
claims:
  - id: help-check-runs-nothing
    text: Validate the project and match claims to documents, without running anything
    canaries: [claim/check]
  - id: help-check-json
    text: Print the findings as one JSON object
    canaries: [claim/check-json]
