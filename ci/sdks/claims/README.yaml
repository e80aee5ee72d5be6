doc: README.md
claims:
  - {id: sdk-reads-turns, table: {api: API, delivery: Delivery}, canaries: [turns]}
