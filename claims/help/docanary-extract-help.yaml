doc: docanary-extract-help
claims:
  - id: help-extract-lists
    text: List the sentences that read as promises, in English, Chinese, Japanese and Korean
    canaries: [claim/extract]
  - id: help-extract-files
    text: Files to read in place of the project's documents. Listing them needs no project
    canaries: [claim/extract]
  - id: help-extract-json
    text: "Print one array of {doc, line, start, end, text}, with byte offsets in the file"
    canaries: [claim/extract]
  - id: help-extract-write
    text: "Record unclaimed text under claims/: promises as not inspected, and the rest as prose"
    canaries: [claim/upkeep]
  - id: help-extract-digest
    text: Print the digest that stands in for TEXT in a claim
    canaries: [claim/digest]
  - id: help-extract-beside
    text: Record the text beside bound claims too
    canaries: [claim/upkeep]
