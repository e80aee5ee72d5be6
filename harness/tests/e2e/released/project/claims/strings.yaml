doc: strings.json
claims:
  - {id: string, text: Your file was saved., canaries: [save]}
