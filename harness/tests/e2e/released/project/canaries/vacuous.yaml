steps:
  - run: keeper keep
