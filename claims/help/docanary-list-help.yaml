doc: docanary-list-help
claims:
  - id: help-list-claims
    text: List each claim with its place and what backs it, without running anything
    canaries: [claim/list]
  - id: help-list-json
    text: Print one JSON array
    canaries: [claim/list-json]
  - id: help-list-gaps
    text: List only the claims that are not bound
    canaries: [claim/list]
