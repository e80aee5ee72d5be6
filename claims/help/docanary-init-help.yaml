doc: docanary-init-help
claims:
  - id: help-init-records
    text: Write docanary.yaml, and record the documents' promises as not inspected
    canaries: [claim/init]
  - id: help-init-files
    text: The documents. The default is this folder's README and SECURITY files in Markdown
    canaries: [claim/init]
