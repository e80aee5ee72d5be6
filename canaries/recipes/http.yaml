fixture: recipes
subjects: [docanary]
needs: [curl, python3]
boundaries: [network]
optional: the tests need neither program, and not every system offers the boundary
steps:
  - run: bin/try-recipe
