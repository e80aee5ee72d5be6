subjects: [docanary]
steps:
  - run: |
      for format in config claims canary fixture receipt; do
        docanary schema "$format" | cmp - "$PROJECT/schemas/$format.json"
      done
