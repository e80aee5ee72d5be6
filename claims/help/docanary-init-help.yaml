doc: docanary-init-help
claims:
  - id: help-init-records
    text: Write docanary.yaml, and record the documents' promises as not inspected
    canaries: [claim/init]
  - id: help-init-files
    text: Files, folders or globs. The default is the README and the security policy
    canaries: [claim/init]
  - id: help-init-exclude
    text: Leave out the files that this glob matches, or this folder
    canaries: [claim/init]
  - id: help-init-scan
    text: Also name the programs, and have `verify` scan the documents as `docanary scan` does
    canaries: [scan/verify]
