doc: NOTES
claims:
  - {id: hidden, text: Copies go to a hidden folder., canaries: [save]}
