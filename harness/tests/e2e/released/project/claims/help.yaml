doc: help
claims:
  - {id: help, text: keeper saves copies of a file., canaries: [save]}
