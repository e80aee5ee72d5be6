doc: docanary-scan-help
claims:
  - id: help-scan-exit
    text: "Exit 0: no FAIL. Exit 1: some. Exit 2: nothing could be checked."
    canaries: [scan/exit]
  - id: help-scan-documents
    text: "The documents [default: those of docanary.yaml, or else the README]"
    canaries: [scan/documents]
  - id: help-scan-json
    text: Print every check as JSON
    canaries: [scan/json]
  - id: help-scan-all
    text: List the checks that passed or were not run too
    canaries: [scan/exit, scan/places]
