fixture: recipes
subjects: [docanary]
steps:
  - run: bin/try-recipe
