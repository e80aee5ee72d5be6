doc: docanary-report-help
claims:
  - id: help-report
    text: Print a report from a receipt
    canaries: [report/formats]
  - id: help-report-update
    text: Write the counts between the status markers of this Markdown file
    canaries: [report/status-block]
  - id: help-report-check
    text: "With --update: write nothing, and exit 1 if the block is out of date"
    canaries: [report/status-block]
