# The faulty program tries a connection, so it needs a network that leads nowhere.
fixture: recipes
subjects: [docanary]
boundaries: [network]
optional: not every system offers the boundary
steps:
  - run: bin/try-recipe
